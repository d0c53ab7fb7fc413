"""Plots as SVG, with no script and nothing to fetch."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from folkmoot.render.markup import element

WIDE, NARROW, HEIGHT = 620, 330, 380  # on a phone the narrow one is shown, at about its own size
LEFT, RIGHT, TOP, BOTTOM = 62, 24, 16, 50
COLOURS = ("#1f6fd0", "#d1571b", "#1a8a5a", "#9448b8", "#b08900")
GREY, INK = "#8a9099", "#24292f"
LONGEST_LABEL = 30
CHARACTER, BOLD_CHARACTER = 6.8, 7.4  # their usual widths


@dataclass(frozen=True)
class Series:
    """Points, joined if `line`. A `label` stands by the last one, and `tip` shows when it is pointed at."""

    points: Sequence[tuple[float, float]]
    colour: str
    label: str = ""
    tip: str = ""
    line: bool = False
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Axis:
    title: str
    written: Callable[[float], str] = lambda share: f"{100 * share:.4g}%"
    includes: tuple[float, ...] = ()


def for_any_screen(draw: Callable[[int], Markup]) -> Markup:
    """A plot drawn at both widths. The narrow one is hidden, unless the style sheet shows it."""
    return draw(WIDE) + draw(NARROW)


def plot(series: Sequence[Series], across: Axis, up: Axis, width: int, *, diagonal: bool = False) -> Markup:
    xs = _ticks([*across.includes, *(x for each in series for x, _ in each.points)], width)
    ys = _ticks([*up.includes, *(y for each in series for y in (*(y for _, y in each.points), *(each.interval or ())))])

    def at(x: float, y: float) -> tuple[float, float]:
        left = LEFT + (x - xs[0]) / (xs[-1] - xs[0]) * (width - LEFT - RIGHT)
        return round(left, 1), round(HEIGHT - BOTTOM - (y - ys[0]) / (ys[-1] - ys[0]) * (HEIGHT - TOP - BOTTOM), 1)

    parts = [_text((LEFT + width - RIGHT) / 2, HEIGHT - 10, across.title, "middle")]
    parts += [element("g", _text(-(TOP + HEIGHT - BOTTOM) / 2, 14, up.title, "middle"), transform="rotate(-90)")]
    for y in ys:
        parts += [
            _line([at(xs[0], y), at(xs[-1], y)], "#e3e6ea"),
            _text(LEFT - 8, at(0, y)[1] + 4, up.written(y), "end"),
        ]
    parts += [_text(at(x, 0)[0], HEIGHT - BOTTOM + 20, across.written(x), "middle") for x in xs]
    if diagonal:
        low, high = max(xs[0], ys[0]), min(xs[-1], ys[-1])
        parts.append(_line([at(low, low), at(high, high)], GREY, stroke_dasharray="4 4"))
    labels: list[tuple[float, float, float]] = []
    for each in series:
        points = [at(*point) for point in each.points]
        if each.interval:
            parts.append(_line([at(each.points[0][0], end) for end in each.interval], each.colour))
        if each.line:
            parts.append(_line(points, each.colour, stroke_width=2))
        tip = element("title", each.tip or each.label)
        parts += [element("circle", tip, cx=x, cy=y, r=3 if each.line else 5, fill=each.colour) for x, y in points]
        if each.label:
            parts.append(_label(*points[-1], each, labels, width))
    return _svg(width, HEIGHT, f"{up.title} against {across.title}", parts)


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    interval: tuple[float, float] | None
    colour: str


def bars(groups: Mapping[str, Sequence[Bar]], title: str, width: int, up_to: float = 1) -> Markup:
    """Each group under its heading, on one scale from zero `up_to` at least so much."""
    is_narrow = width == NARROW  # so each label stands above its bar
    margin, row, top, parts = 8 if is_narrow else 200, 18, 0, []
    ticks = _ticks(
        [0, up_to, *(end for group in groups.values() for bar in group for end in (bar.value, *(bar.interval or ())))]
    )

    def at(value: float) -> float:
        return round(margin + value / ticks[-1] * (width - margin - RIGHT), 1)

    for heading, group in groups.items():
        top += 8
        for line in textwrap.wrap(heading, int(width / BOLD_CHARACTER)):
            parts.append(element("g", _text(0, top := top + row, line, "start"), font_weight="bold"))
        for bar in group:
            left, anchor = (margin + 3, "start") if is_narrow else (margin - 8, "end")
            parts.append(
                _text(left, top := top + row, _shortened(bar.label, 48 if is_narrow else LONGEST_LABEL), anchor)
            )
            top += (row - 2) * is_narrow
            parts.append(
                _box(margin, top - 11, max(1, at(bar.value) - margin), 13, bar.colour, 0.7, f"{bar.value:.1f}")
            )
            parts += [_line([(at(end), top - 4.5) for end in bar.interval], INK)] if bar.interval else []
    scale = [
        _line([(at(x), row + 14), (at(x), top + 8)], "#e3e6ea") + _text(at(x), top + 22, f"{x:g}", "middle")
        for x in ticks
    ]
    return _svg(width, top + 46, title, [*scale, *parts, _text(at(ticks[-1] / 2), top + 40, title, "middle")])


def heat_map(shares: Mapping[str, Mapping[str, float]], title: str, width: int) -> Markup:
    margin = 220 if width == WIDE else 120
    cell = min(48, (width - margin) // len(shares))
    return _svg(width, 24 + cell * len(shares), title, list(_cells(shares, margin, cell)))


def _cells(shares: Mapping[str, Mapping[str, float]], margin: int, cell: int) -> Iterator[Markup]:
    for row, (name, others) in enumerate(shares.items()):
        top = 20 + row * cell
        yield _text(
            margin - 8, top + cell / 2 + 4, f"{_shortened(name, int(margin / CHARACTER) - 4)}  {row + 1}", "end"
        )
        yield _text(margin + (row + 0.5) * cell, 12, str(row + 1), "middle")
        for column, (other, share) in enumerate(others.items()):
            left, tip = margin + column * cell, f"{name} and {other}: {share:.0%}"
            if other != name:
                yield _box(left, top, cell - 1, cell - 1, COLOURS[0], 0.7 * share**2, tip)
                yield _text(left + cell / 2, top + cell / 2 + 4, f"{100 * share:.0f}", "middle")


def _label(x: float, y: float, series: Series, placed: list[tuple[float, float, float]], room: int) -> Markup:
    """Beside its point, on the side with room, and moved down past any label in its way."""
    text = _shortened(series.label)
    width = CHARACTER * len(text)
    left = x + 9 if x + 9 + width < room else max(0, x - 9 - width)
    falls = len(series.points) > 1 and series.points[-1][1] < series.points[0][1]
    y += 14 if falls else (-8 if y > TOP + 12 else 16) if series.line else 4
    while any(left < end and start < left + width and abs(y - level) < 13 for start, end, level in placed):
        y += 4
    placed.append((left, left + width, y))
    return _text(left if left > x else left + width, y, text, "start" if left > x else "end", series.colour)


def _ticks(values: Sequence[float], width: int = WIDE) -> list[float]:
    """Round numbers that take in all the values."""
    low, high = min(values), max(values)
    span = high - low or abs(high) / 10 or 1
    most = 6 if width == WIDE else 5
    unit = 10 ** math.floor(math.log10(span / most))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if span / (unit * factor) <= most)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(n * step, 12) for n in range(first - (first == last), last + 1)]


def _shortened(label: str, length: int = LONGEST_LABEL) -> str:
    end = min(8, length // 2)
    return label if len(label) <= length else f"{label[: length - end - 1]}…{label[-end:]}"


def _line(points: Sequence[tuple[float, float]], colour: str, **style: object) -> Markup:
    return element("polyline", points=" ".join(f"{x},{y}" for x, y in points), fill="none", stroke=colour, **style)


def _box(x: float, y: float, width: float, height: float, colour: str, opacity: float, tip: str) -> Markup:
    size = {"width": round(width, 1), "height": height}
    return element("rect", element("title", tip), x=x, y=y, **size, fill=colour, opacity=round(opacity, 2))


def _text(x: float, y: float, text: str, anchor: str, colour: str = INK) -> Markup:
    return element("text", text, x=f"{x:g}", y=f"{y:g}", text_anchor=anchor, fill=colour)


def _svg(width: int, height: int, title: str, parts: Sequence[Markup]) -> Markup:
    paper = element("rect", width="100%", height="100%", fill="white")
    font = {"font_family": "sans-serif", "font_size": 12}
    font |= {"class_": "for-phones", "display": "none"} if width == NARROW else {}
    return element("svg", paper, *parts, viewBox=f"0 0 {width} {height}", role="img", aria_label=title, **font)
