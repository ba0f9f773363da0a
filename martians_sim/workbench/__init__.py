"""The lab as a page in the browser. It holds no rule and no statistic of its own.

A `Desk` is one open file, which all its tabs share. `screens/` and `forms/` show a desk, with
NiceGUI, and `mission/` is all that knows First Martians.
"""
