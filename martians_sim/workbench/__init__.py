"""The lab as a page in the browser. It holds no rule and no statistic of its own.

An `OpenScenario` is one open file, which all its browser tabs share. NiceGUI shows it, in layers
that each import only those before them: `widgets/`, `forms/`, `screens/`, `mission/` (the only one
that knows First Martians), `pages/` and `server`.
"""
