"""Decks as the pictures that Tabletop Simulator imports, within its limits."""

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence

from PIL import Image

from martians_sim import cancelling
from martians_sim.report.cards import HEIGHT, WIDTH, Deck, Pile, back
from martians_sim.report.layout import Block, Node, at
from martians_sim.report.prose import one_line
from martians_sim.report.typesetting import typeset

_INSTRUCTIONS_FILE = "import.txt"
_ACROSS, _DOWN, _PIXELS = 10, 7, 4096
_CARDS = _ACROSS * _DOWN - 1
"""The last place holds what other players see of a hidden card."""
_DPI = 200
_INSTRUCTIONS = """\
In Tabletop Simulator, open Objects > Components > Custom > Deck, once for each paragraph below,
and fill in its settings. Leave Unique Backs and Sideways off. Where a deck has several paragraphs,
stack them on the table."""
_BOARD, _BOARD_DPI = 504, 400
_BOARD_INSTRUCTIONS = """\
For {what}, open Objects > Components > Custom > Tile, and choose {file} as its Top Image.
Enlarge it until a card fits on a space, and lock it."""


def tabletop_files(piles: Sequence[Pile], boards: Mapping[str, Block]) -> dict[str, bytes]:
    """By file name: each deck's grids of faces and its back, and the settings to import them by."""
    files, paragraphs = {}, [_INSTRUCTIONS]
    for (deck, faces), stem in zip(piles, _stems([deck for deck, _ in piles]), strict=True):
        files[f"{stem}-back.png"] = _picture({0: back(deck)}, 1, 1)
        count = math.ceil(len(faces) / _CARDS)
        for number in range(count):
            some = faces[number * len(faces) // count : (number + 1) * len(faces) // count]
            across, down = _grid(len(some) + 1)
            name = f"{stem}-faces{f'-{number + 1}' * bool(number)}.png"
            places = dict(enumerate(some)) | {across * down - 1: back(deck)}
            files[name] = _picture(places, across, down)
            settings = {"Face": name, "Back": f"{stem}-back.png", "Width": across, "Height": down}
            lines = (f"  {key}: {each}" for key, each in (settings | {"Number": len(some)}).items())
            paragraphs.append("\n".join([one_line(deck.title), *lines]))
    for missions, board in boards.items():
        name = "-".join(["map", *re.findall(r"\w+", missions)]) + ".png"
        files[name] = _png([board(_BOARD)], _BOARD, _BOARD, _BOARD_DPI)
        what = "the map" + f" of {missions}" * bool(missions)
        paragraphs.append(_BOARD_INSTRUCTIONS.format(what=what, file=name))
    return files | {_INSTRUCTIONS_FILE: ("\n\n".join(paragraphs) + "\n").encode()}


def _stems(decks: Sequence[Deck]) -> Iterator[str]:
    """A name for each deck's files that any system accepts."""
    taken = set[str]()
    for deck in decks:
        stem = re.sub(r"[\W_]+", "-", deck.name.casefold())[:40].strip("-") or "deck"
        while stem in taken:
            stem += f"_{len(taken)}"
        taken.add(stem)
        yield stem


def _grid(places: int) -> tuple[int, int]:
    """The smallest grid of about the largest one's shape, and at least 2 by 2."""
    down = max(2, math.ceil(math.sqrt(places * _DOWN / _ACROSS)))
    return max(2, math.ceil(places / down)), down


def _picture(places: dict[int, Node], across: int, down: int) -> bytes:
    width, height = across * WIDTH, down * HEIGHT
    nodes = [at(n % across * WIDTH, n // across * HEIGHT, card) for n, card in places.items()]
    # With an even resolution, every card is a whole number of pixels.
    dpi = min(_DPI, _PIXELS * 72 // max(width, height) // 2 * 2)
    return _png(nodes, width, height, dpi)


def _png(nodes: Sequence[Node], width: int, height: int, dpi: int) -> bytes:
    cancelling.check()
    [png] = typeset({"width": width, "height": height, "nodes": nodes}, "png", dpi)
    size = 0, 0, width * dpi // 72, height * dpi // 72
    Image.open(io.BytesIO(png)).convert("RGB").crop(size).save(rgb := io.BytesIO(), "png")
    return rgb.getvalue()
