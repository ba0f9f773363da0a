"""The map beside the HUB, in HTML. Its spaces are `spaces.py`'s, where the HUB's radius is 1."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from markupsafe import Markup

from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES
from martians_sim.games.first_martians.scenario.spaces import Space
from martians_sim.games.first_martians.visible_map import Seen, VisibleMap
from martians_sim.report.web.markup import Content, tag

Trails = Mapping[str, Iterable[Sequence[int]]]
"""By the class of their lines: each one's spaces, from the HUB to its end."""

_MARGIN = 0.06
_LONGEST_NAME, _LONGEST_KIND, _MOST_ICONS = 20, 6, 3
SIGNS = [
    tag("span", tag(f"i.sign.{look}"), words)
    for look, words in {
        "icon": "pawn icon",
        "sample": "sample",
        "passing": "effect on passing",
        "rough": "rough",
        "cliff": "cliff",
    }.items()
]


def map_board(
    seen: VisibleMap,
    pieces: Mapping[str, Content],
    trails: Trails,
    buttons: Mapping[str, Mapping[str, object]],
    legend: Content,
) -> Content:
    """By the name of a space: the `pieces` on it, and its attributes if it can be clicked."""
    if not seen.spaces:
        return None
    reach = seen.spaces[-1].space.radii[1] + _MARGIN
    lines = (
        tag(f"path.{look}", d=_trail([seen.spaces[number].space for number in trail]))
        for look, each in trails.items()
        for trail in each
    )
    rings = tag(
        "div.rings",
        (_space(each, seen.words(each), pieces, buttons) for each in seen.spaces),
        tag("b.centre", "HUB", aria_hidden="true"),
        _svg("trails", (0, 0), 2 * reach, lines),
        style=f"--across:{2 * reach:g}",
    )
    long = (s.title for s in seen.spaces if s.tile and len(s.tile.name) > _LONGEST_NAME)
    foot = tag("div.under", (tag("p", words) for words in (*seen.whereabouts(), *long)), legend)
    return tag("div.map", rings, foot, role="group", aria_label="The map")


def _space(
    seen: Seen,
    words: str,
    pieces: Mapping[str, Content],
    buttons: Mapping[str, Mapping[str, object]],
) -> Markup:
    space, (inner, outer), (left, right) = seen.space, seen.space.radii, seen.space.bearings
    edge = f"M{_at(outer, left)}{_arc(outer, right, is_clockwise=True)}"
    shape = tag("path", d=f"{edge}L{_at(inner, right)}{_arc(inner, left, is_clockwise=False)}Z")
    cliff = None
    if seen.terrain and seen.terrain.cliff:
        radius = outer - _MARGIN / 2
        line = f"M{_at(radius, left + 1)}{_arc(radius, right - 1, is_clockwise=True)}"
        cliff = tag("path.cliff", d=line)
    label = tag(
        "span.label",
        pieces.get(space.name) or tag("small", space.name),
        tag("b", _shortened(seen.tile.name, _LONGEST_NAME)) if seen.tile else None,
        tag("span.marks", _marks(seen)),
    )
    x, y = middle = _point(*_middle(space))
    look = ".space" + (".explored" if seen.is_explored else ".sighted" * bool(seen.tile))
    said = {"style": f"--x:{x:.3f};--y:{y:.3f}", "aria_label": words, "title": words}
    content = _svg("ground", middle, 1, [shape, cliff]), label
    if space.name in buttons:
        return tag(f"button{look}", content, type="button", **said, **buttons[space.name])
    return tag(f"div{look}", content, role="img", **said)


def _marks(seen: Seen) -> Iterator[Content]:
    icon = tag("i.sign.icon")
    yield [icon, f"×{seen.icons}"] if seen.icons > _MOST_ICONS else [icon] * seen.icons
    for look in ("passing", "rough"):
        yield tag(f"i.sign.{look}") if getattr(seen.terrain, look, False) else None
    for kind, count in seen.samples.items():
        name = f" {_shortened(kind, _LONGEST_KIND)}" * (kind != PLAIN_SAMPLES)
        yield tag("span", tag("i.sign.sample"), count, name)


def _shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def _trail(spaces: Sequence[Space]) -> str:
    """From the HUB's edge through the middle of each space, and round a ring along it."""
    points = [*map(_middle, spaces)]
    steps = [f"M{_at(0.6, points[0][1])}L{_at(*points[0])}"]
    for (last_radius, last_bearing), (radius, bearing) in pairwise(points):
        is_clockwise = (bearing - last_bearing) % 360 < 180
        around = _arc(radius, bearing, is_clockwise=is_clockwise)
        steps.append(around if radius == last_radius else f"L{_at(radius, bearing)}")
    return "".join(steps)


def _svg(look: str, middle: tuple[float, float], side: float, content: Content) -> Markup:
    box = f"{middle[0] - side / 2:.3f} {middle[1] - side / 2:.3f} {side:g} {side:g}"
    return tag(f"svg.{look}", content, viewBox=box, aria_hidden="true")


def _middle(space: Space) -> tuple[float, float]:
    return sum(space.radii) / 2, sum(space.bearings) / 2


def _point(radius: float, bearing: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(bearing)), -radius * math.cos(math.radians(bearing))


def _at(radius: float, bearing: float) -> str:
    return "{:.2f} {:.2f}".format(*_point(radius, bearing))


def _arc(radius: float, bearing: float, *, is_clockwise: bool) -> str:
    return f"A{radius:g} {radius:g} 0 0 {is_clockwise:d} {_at(radius, bearing)}"
