"""The look of every report: theme, shared charts, page layout and saving. It knows no game.

A report is a list of blocks (`layout`), made by `prose`, `tables`, `charts`, `rows` and `gauge`.
`document` sets them on pages or on one picture, and `saving` writes those. A chart's plot is a
function of its axes, with `plots` for the marks and `scales` for the ticks. `cards` and `forms`
are for cutting out and filling in.
"""
