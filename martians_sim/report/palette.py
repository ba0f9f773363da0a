"""The colours of every chart and page."""

INK, MUTED, FAINT, RULE = "#1C2128", "#59626E", "#A3AAB3", "#DDE1E6"
WASH, PAPER, ACCENT = "#F3F4F6", "#FFFFFF", "#B4441C"

# Okabe and Ito's colours, then two of Paul Tol's: made for colour-blind readers to tell apart.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PINK, SKY, INDIGO, WINE = "#CC79A7", "#56B4E9", "#332288", "#882255"

SERIES = (BLUE, VERMILION, GREEN, ORANGE, PINK, SKY, INDIGO, WINE)


def tint(colour: str, strength: float) -> str:
    """A colour thinned with white, from white at 0 to itself at 1."""
    channels = (round(255 - (255 - each) * strength) for each in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"
