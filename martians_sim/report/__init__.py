"""Reports and printouts, for any game. matplotlib draws the plots, and Typst sets the pages.

A report is a list of blocks (`layout`), made by `prose`, `tables`, `charts`, `rows`, `heat`,
`rings` and `gauge`. `document` puts them on pages or on one picture. A plot is a function of its
axes, with `plots` for the marks and `scales` for the ticks. `cards` draws cards, which
`card_pages` and `tabletop` lay out. `emphasis` puts bold, italics and `icons` into a sentence.
"""
