"""Forms that are built from a game's model, so that a new key gets its field by itself.

`workbench.fields` says what a form holds, as plain data. `controls` and `groups` keep the page in
step with that, and `grid` shows a list as a sheet.
"""
