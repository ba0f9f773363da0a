"""The designer's questions: `rate`, `compare`, `sweep`, `explain` and `tune`. They know no game.

Each has a module with its function and its result, a `Study`, which `charts` draws. All their
games are played by a `Lab`, and measured by a `Metric`.
"""
