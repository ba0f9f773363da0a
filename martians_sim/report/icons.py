"""Icons and patterns, as SVG. Each differs from the others in shape, so none needs its colour."""

from martians_sim.report import palette
from martians_sim.report.layout import Node, drawing


def _disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0z"


# On a square of 24: a path to fill, a path to stroke, and the usual colour.
ICONS = {
    "oxygen": ("", _disc(8, 9, 6.5) + "M16.5 15.5c2-3 7-1.5 5 2l-4.5 5h5.5", palette.BLUE),
    "energy": ("M15 0 3 14h7l-2 10L21 9h-8z", "", "#B87800"),
    "food": ("M1 11h22c0 5-3 8-6 9v3H7v-3c-3-1-6-4-6-9z", "M8 2v5M16 2v5", "#00795A"),
    "nut": ("M6.5 2h11L23 12l-5.5 10h-11L1 12z" + _disc(12, 12, 4.5), "", palette.MUTED),
    "seed": ("M20 2C8 3 2 10 4 20c10 2 17-6 16-18zM7 17l8-10-6 11z", "", "#7A5230"),
    "flask": ("M7 15h10l4 7H3z", "M8 2h8M10 2v7L3 22h18L14 9V2", palette.INDIGO),
    "sprout": (
        "M12 15C4 16 1 12 1 6c7 0 11 3 11 9zc0-9 4-13 11-13 0 8-4 12-11 13z",
        "M12 13v9",
        "#00795A",
    ),
    "dome": ("", "M2 21v-7a10 10 0 0 1 20 0v7zM12 4v17M2 14h20", "#00795A"),
    "drop": ("M12 0c3 6 8 10 8 16a8 8 0 0 1-16 0c0-6 5-10 8-16z", "", "#B01E28"),
    "smile": (
        _disc(8.5, 9, 1.7) + _disc(15.5, 9, 1.7),
        _disc(12, 12, 10.5) + "M7.5 14.5q4.5 5 9 0",
        palette.INDIGO,
    ),
    "coin": (
        _disc(12, 12, 11) + "M12 4l2.5 5.5L20 12l-5.5 2.5L12 20l-2.5-5.5L4 12l5.5-2.5z",
        "",
        palette.INDIGO,
    ),
    "pulse": ("", "M1.5 13h4L9 3l5 18 3-8h5.5", palette.VERMILION),
    "warning": ("M12 1 24 22H0zM10.5 8v7h3V8zM10.5 17v3h3v-3z", "", palette.ACCENT),
    "pawn": (_disc(12, 5.5, 5) + "M9 11h6l5 13H4z", "", palette.INK),
    "cube": ("M12 1l10 5-10 5L2 6zM1 8l10 5v11L1 19zM23 8l-10 5v11l10-5z", "", palette.MUTED),
    "clock": ("", _disc(12, 12, 10.5) + "M12 6v6l4 3", palette.INK),
    "fork": ("", "M12 22v-8L4 3M12 14l8-11M3 9V2h7M21 9V2h-7", palette.INK),
    "flag": ("M5 1h18l-5 6 5 6H5z", "M4 2v21", "#00795A"),
    "cross": ("M5 1l7 7 7-7 4 4-7 7 7 7-4 4-7-7-7 7-4-4 7-7-7-7z", "", "#B01E28"),
    "sun": (
        _disc(12, 12, 5.5),
        "M12 1v2M12 21v2M1 12h2M21 12h2M4 4l2 2M18 18l2 2M4 20l2-2M18 6l2-2",
        palette.INK,
    ),
    "chip": (
        "M5 5h14v14H5zM9 9v6h6V9z",
        "M9 1v4M15 1v4M9 19v4M15 19v4M1 9h4M1 15h4M19 9h4M19 15h4",
        palette.INK,
    ),
    "house": ("M12 1 24 12h-3v11h-6v-8H9v8H3V12H0z", "", palette.INK),
    "hammer": ("M11 0l13 11-5 5L7 5zM10 10l4 4-9 10-5-4z", "", palette.INK),
    "compass": ("M18 6l-3.5 8.5L6 18l3.5-8.5z", _disc(12, 12, 10.5), palette.INK),
    "mountains": ("M0 21 9 3l6 11 3-5 6 12z", "", palette.INK),
    "I": ("", "M6 2h12M6 22h12M12 2v20", palette.INK),
    "II": ("", "M4 2h16M4 22h16M9 2v20M15 2v20", palette.INK),
    "III": ("", "M2 2h20M2 22h20M6 2v20M12 2v20M18 2v20", palette.INK),
    "lens": ("", _disc(9.5, 9.5, 7.5) + "M15.5 15.5 22 22", palette.INK),
    "star": ("M12 0l3.5 8 8.5 1-6.5 6 2 8.5L12 19l-7.5 4.5 2-8.5L0 9l8.5-1z", "", palette.INK),
    "diamond": ("M12 0l10 12-10 12L2 12z", "", palette.INK),
    "moon": ("M13 1a11 11 0 1 0 10 14A9 9 0 0 1 13 1z", "", palette.INK),
    "ring": (_disc(12, 12, 11) + _disc(12, 12, 6), "", palette.INK),
    "hourglass": ("M3 1h18l-7 11 7 11H3l7-11z", "", palette.INK),
    "squares": ("M1 1h11v22h11V12H1z", "", palette.INK),
}

# Strokes on a square of 8, which repeats.
PATTERNS = {
    "rising": "M-2 2l4-4M0 8l8-8M6 10l4-4",
    "grid": "M4 0v8M0 4h8",
    "dots": _disc(2, 2, 0.6) + _disc(6, 6, 0.6),
    "zigzag": "M-4 2l4 4 4-4 4 4 4-4",
    "bars": "M2 0v8M6 0v8",
    "crossed": "M0 0l8 8M0 8l8-8",
    "scales": "M0 2a4 4 0 0 0 8 0",
    "rings": _disc(4, 4, 2.4),
    "falling": "M-2 6l4 4M0 0l8 8M6-2l4 4",
    "lines": "M0 2h8M0 6h8",
    "dashes": "M0 2h4M4 6h4",
}


def svg(width: float, height: float, body: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def icon_svg(name: str, colour: str | None = None) -> str:
    filled, stroked, usual = ICONS[name]
    paint = colour or usual
    pen = 'fill="none" stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"'
    fill = f'<path d="{filled}" fill="{paint}" fill-rule="evenodd"/>'
    return svg(24, 24, f'{fill}<path d="{stroked}" stroke="{paint}" {pen}/>')


def icon(name: str, size: float, colour: str | None = None) -> Node:
    return drawing(icon_svg(name, colour), size, size)


def pattern(name: str, width: float, height: float, colour: str) -> Node:
    strokes = f'<path d="{PATTERNS[name]}" fill="none" stroke="{colour}" stroke-width="1.1"/>'
    tile = f'<pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse">{strokes}</pattern>'
    area = f'<rect width="{width}" height="{height}" fill="url(#p)"/>'
    return drawing(svg(width, height, tile + area), width, height)
