"""Each character's HP and FHP across the campaign, drawn for a phone's screen."""

import io
import threading
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.service.history import Chronicle, Trace
from bot.ui import text
from bot.ui.message import File, Message

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CHARACTERS_IN_A_PICTURE = 6
_ALT_TEXT_LENGTH = 1024
_HP, _FHP, _REST = "#c0392b", "#2471a3", "#1e8449"
# Matplotlib shares its fonts between figures, and is not safe in two threads at once.
_drawing = threading.Lock()


def pictures(chronicle: Chronicle) -> list[Message]:
    """Slow, and it imports Matplotlib on first use: call it in a thread."""
    traces, size = chronicle.traces, _CHARACTERS_IN_A_PICTURE
    messages = []
    for start in range(0, len(traces), size):
        group = traces[start : start + size]
        with _drawing, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            picture = File("health.png", _draw(group, chronicle), _alt_text(group, chronicle))
        words = f"📈 HP and FHP so far, from the top: {text.names(trace.name for trace in group)}"
        messages.append(Message(words, private=True, file=picture))
    return messages


def _draw(traces: Sequence[Trace], chronicle: Chronicle) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(4.2, 1 + 1.15 * len(traces)), dpi=200, layout="constrained")
    panels = figure.subplots(len(traces), sharex=True, squeeze=False)[:, 0]
    for panel, trace in zip(panels, traces, strict=True):
        _panel(panel, trace, chronicle)
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        panel.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    panels[-1].set_xlabel("Log entry")
    handles, labels = panels[0].get_legend_handles_labels()
    figure.legend(
        handles,
        labels,
        loc="outside upper center",
        ncols=5,
        frameon=False,
        columnspacing=0.8,
        handletextpad=0.3,
        handlelength=1.4,
    )
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _panel(panel: "Axes", trace: Trace, chronicle: Chronicle) -> None:
    entries, hp, fhp = zip(*trace.points, (chronicle.last_entry + 1, *trace.points[-1][1:]), strict=True)
    top = max(*hp, *fhp, 1)
    panel.fill_between(entries, hp, step="post", color=_HP, alpha=0.12, linewidth=0)
    panel.step(entries, hp, where="post", color=_HP, linewidth=2, label="HP")
    panel.step(entries, fhp, where="post", color=_FHP, linewidth=1.6, linestyle="--", label="FHP")
    panel.plot(trace.collapses, [0] * len(trace.collapses), "X", color="black", markersize=8, label="Collapse")
    panel.plot(trace.wounds, [top * 1.18] * len(trace.wounds), "v", color="#b9770e", markersize=8, label="Wound")
    panel.vlines(chronicle.rests, 0, top * 1.3, color=_REST, linestyles=":", linewidth=1.4, label="Rest")
    panel.set_ylim(-0.14 * top, 1.34 * top)
    name = trace.name if len(trace.name) <= 30 else trace.name[:29] + "…"
    panel.set_title(name, loc="left", fontweight="bold", pad=3, parse_math=False)
    panel.spines[["top", "right"]].set_visible(False)


def _alt_text(traces: Sequence[Trace], chronicle: Chronicle) -> str:
    parts = [f"HP and FHP over {chronicle.last_entry} log entries, with {text.count(len(chronicle.rests), 'rest')}."]
    for trace in traces:
        _, hp, fhp = trace.points[-1]
        lowest = min(point[1] for point in trace.points)
        marks = f"{text.count(len(trace.collapses), 'collapse')}, {text.count(len(trace.wounds), 'wound')}"
        parts.append(f"{trace.name}: now {hp} HP and {fhp} FHP, lowest {lowest} HP, {marks}.")
    return " ".join(parts)[:_ALT_TEXT_LENGTH]
