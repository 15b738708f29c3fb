"""Each character's HP and FHP across the campaign, drawn for a phone's screen."""

import asyncio
import gc
import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeVar

from bot.errors import Refusal
from bot.service.views.history import Chronicle, Trace
from bot.ui.kit import text
from bot.ui.kit.message import File, Message

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T")
_CHARACTERS_IN_A_PICTURE = 6
_ALT_TEXT_LENGTH = 1024
_LONGEST_TITLE = 30
_HP_COLOR = "#c0392b"
_FHP_COLOR = "#2471a3"
_REST_COLOR = "#1e8449"
_POINTS_DRAWN = 1_000
_CHARTS_WAITING = 20
# Matplotlib shares its fonts between figures, and is not safe in two threads at once.
_DRAWING = ThreadPoolExecutor(1, "fluxward-chart")
_waiting: set[object] = set()


async def pictures(chronicle: Chronicle) -> list[Message]:
    """Draws the charts. Each picture takes its own turn, so a large party does not keep a small one waiting."""
    if len(_waiting) >= _CHARTS_WAITING:
        raise Refusal(f"I’m drawing {_CHARTS_WAITING} charts, which is the limit. Try again in a minute.")
    messages = []
    turn = object()
    _waiting.add(turn)
    try:
        for start in range(0, len(chronicle.traces), _CHARACTERS_IN_A_PICTURE):
            group = chronicle.traces[start : start + _CHARACTERS_IN_A_PICTURE]
            picture = await asyncio.get_running_loop().run_in_executor(_DRAWING, _picture, group, chronicle)
            words = f"📈 HP and FHP so far, from the top: {text.names(trace.name for trace in group)}"
            messages.append(Message(words, private=True, file=picture))
    finally:
        _waiting.remove(turn)
    return messages


@cache
def _import_matplotlib() -> None:
    """Imports matplotlib and freezes its objects, which are so many that each collection would hold up every party."""
    gc.disable()
    try:
        import matplotlib.backends.backend_agg
        import matplotlib.figure  # noqa: F401
    finally:
        gc.freeze()
        gc.enable()


def _picture(traces: Sequence[Trace], chronicle: Chronicle) -> File:
    _import_matplotlib()
    picture = _draw(traces, chronicle)
    # A figure is thousands of cycles. Left to pile up, they would go in one long pause for every party.
    gc.collect()
    return File("health.png", picture, _alt_text(traces, chronicle))


def _draw(traces: Sequence[Trace], chronicle: Chronicle) -> bytes:
    """A PNG with one panel for each character, above a shared axis of log entries."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(4.2, 1.2 + 1.15 * len(traces)), dpi=200, layout="constrained")
    panels = figure.subplots(len(traces), sharex=True, squeeze=False)[:, 0]
    for place, (panel, trace) in enumerate(zip(panels, traces, strict=True), 1):
        _panel(panel, trace, chronicle)
        _set_title(panel, trace.name, place)
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        panel.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    panels[-1].set_xlabel("Log entry")
    handles, labels = panels[0].get_legend_handles_labels()
    figure.legend(
        handles,
        labels,
        loc="outside upper center",
        ncols=3,
        frameon=False,
        columnspacing=0.8,
        handletextpad=0.3,
        handlelength=1.4,
    )
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _set_title(panel: "Axes", name: str, place: int) -> None:
    """Heads a panel with its character's name, or with their place if no font here can draw that."""
    if len(name) > _LONGEST_TITLE:
        name = name[: _LONGEST_TITLE - 1] + "…"
    font = _font_for(name)
    title = name if font else f"Character {place} of those named above"
    panel.set_title(title, loc="left", fontweight="bold", pad=3, parse_math=False, family=font or "sans-serif")


def _panel(panel: "Axes", trace: Trace, chronicle: Chronicle) -> None:
    """Draws one character's HP and FHP, with marks for collapses, deaths, wounds and rests."""
    _, last_hp, last_fhp = trace.points[-1]
    # One more point carries the lines on to the right edge.
    points = [*_thinned(trace.points), (chronicle.last_entry + 1, last_hp, last_fhp)]
    entries, hp, fhp = zip(*points, strict=True)
    top = max(*hp, *fhp, 1)
    panel.fill_between(entries, hp, step="post", color=_HP_COLOR, alpha=0.12, linewidth=0)
    panel.step(entries, hp, where="post", color=_HP_COLOR, linewidth=2, label="HP")
    panel.step(entries, fhp, where="post", color=_FHP_COLOR, linewidth=1.6, linestyle="--", label="FHP")
    for label, events, height, marker, color in (
        ("Collapse", _thinned(trace.collapses), 0, "o", "#7d3c98"),
        ("Death", _thinned(trace.deaths), 0, "X", "black"),
        ("Wound", _thinned(trace.wounds), top * 1.18, "v", "#b9770e"),
    ):
        panel.plot(events, [height] * len(events), marker, color=color, markersize=8, label=label)
    rests = _thinned(chronicle.rests)
    panel.vlines(rests, 0, top * 1.3, color=_REST_COLOR, linestyles=":", linewidth=1.4, label="Rest")
    panel.set_ylim(-0.14 * top, 1.34 * top)
    panel.spines[["top", "right"]].set_visible(False)


def _thinned(points: list[T]) -> list[T]:
    """As many of the points as a picture has room for."""
    return points[:: 1 + len(points) // _POINTS_DRAWN]


@lru_cache(maxsize=256)
def _font_for(name: str) -> str | None:
    """A font on this host that has every letter of the name. Any other would draw boxes."""
    from matplotlib import font_manager

    fonts = {font.name: font.fname for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name}
    # Matplotlib's own font is tried first, and then the other sans-serif ones.
    for family in sorted(fonts, key=lambda family: (family != "DejaVu Sans", "Sans" not in family)):
        font = font_manager.get_font(fonts[family])
        if all(font.get_char_index(ord(letter)) for letter in name):
            return family
    return None


def _alt_text(traces: Sequence[Trace], chronicle: Chronicle) -> str:
    parts = [f"HP and FHP over {chronicle.last_entry} log entries, with {text.count(len(chronicle.rests), 'rest')}."]
    for trace in traces:
        _, hp, fhp = trace.points[-1]
        lowest = min(hp_then for _, hp_then, _ in trace.points)
        marks = f"{text.count(len(trace.collapses), 'collapse')}, {text.count(len(trace.wounds), 'wound')}"
        if trace.deaths:
            marks += f", {text.count(len(trace.deaths), 'death')}"
        parts.append(f"{trace.name}: now {hp} HP and {fhp} FHP, lowest {lowest} HP, {marks}.")
    return " ".join(parts)[:_ALT_TEXT_LENGTH]
