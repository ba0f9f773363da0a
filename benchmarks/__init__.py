"""Measurements of speed, memory and skill. They print figures, and never fail.

Each module has a `measure()` that gives rows of (measure, result, target).
"""

Row = tuple[str, str, str]
