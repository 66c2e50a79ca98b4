"""Plotly figures of the numbers that results hold. Plotly is imported when one is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from logitlab.arrays import Integers
from logitlab.results import shortened, shown

if TYPE_CHECKING:
    from logitlab.analysis.terms import Term
    from logitlab.metrics.curves import Calibration, Curves
    from logitlab.training.history import History

Figure = Any
"""A `plotly.graph_objects.Figure`."""

# These show on Plotly's light and dark templates alike.
BLUE, ORANGE, GREY = "#2f80e0", "#e07b10", "#8a8f98"
MAX_MARKERS = 30
MAX_TERMS = 50
MAX_NAMED_CLASSES = 12
LABEL_LENGTH = 40


@dataclass(frozen=True)
class Panel:
    title: str
    traces: list[dict[str, Any]]
    x_axis: dict[str, Any]
    y_axis: dict[str, Any] = field(default_factory=dict)


def figure(panels: Sequence[Panel], height: int = 360) -> Figure:
    from plotly.subplots import make_subplots

    titles = [panel.title for panel in panels]
    drawn = make_subplots(cols=len(panels), subplot_titles=titles, horizontal_spacing=0.12)
    for column, panel in enumerate(panels, 1):
        for trace in panel.traces:
            drawn.add_trace({"type": "scatter", "showlegend": False} | trace, row=1, col=column)
        drawn.update_xaxes(panel.x_axis, automargin=True, col=column)
        drawn.update_yaxes(panel.y_axis, automargin=True, title_standoff=4, col=column)
    return drawn.update_layout(height=height, margin={"l": 20, "r": 20, "t": 50, "b": 20})


def _label(text: str, length: int = LABEL_LENGTH) -> str:
    """Plotly reads tags in a label, and a formula between dollar signs."""
    return escape(shortened(text, length), quote=False).replace("$", "&#36;")


def _ticks(labels: Sequence[str]) -> dict[str, Any]:
    """By position, since Plotly would take names such as 10 or 2024-01 for numbers or dates."""
    return {"tickvals": list(range(len(labels))), "ticktext": labels, "zeroline": False}


def _guide(x: Sequence[float], y: Sequence[float]) -> dict[str, Any]:
    line = {"color": GREY, "dash": "dot", "width": 1}
    return {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"}


def _share(title: str) -> dict[str, Any]:
    return {"title": title, "range": [-0.04, 1.04]}


def learning_curves(history: "History", has_test: bool) -> list[Panel]:
    steps = history.step
    x_axis: dict[str, Any] = {"title": "step"}
    style: dict[str, Any] = {"mode": "lines+markers" if len(steps) <= MAX_MARKERS else "lines"}
    if len(steps) <= 2:
        # A large table records only the two ends, and a line would invent the way between them.
        style, x_axis = {"type": "bar", "texttemplate": "%{y:.3g}"}, x_axis | {"type": "category"}
    elif len(steps) <= MAX_MARKERS:
        x_axis["tickvals"] = steps[:: 1 + len(steps) // 12]
    parts = {"train": BLUE, "test": ORANGE} if has_test else {"train": BLUE}

    def traces(score: str) -> list[dict[str, Any]]:
        return [
            {"x": steps, "y": getattr(history, f"{part}_{score}"), "marker": {"color": colour}}
            | {"name": part, "legendgroup": part, "showlegend": score == "loss", **style}
            for part, colour in parts.items()
        ]

    return [
        Panel("Loss", traces("loss"), x_axis, {"rangemode": "tozero"}),
        Panel("Accuracy", traces("accuracy"), x_axis, {"range": [0, 1.04]}),
    ]


def roc(curves: "Curves", area: float | None) -> Panel:
    curve = {
        "x": np.append(0, curves.false_positive_rate),
        "y": np.append(0, curves.recall),
        "mode": "lines",
        "line": {"color": BLUE},
        "name": "ROC",
    }
    title = "ROC needs both classes" if area is None else f"ROC, area {area:.3f}"
    traces = [_guide([0, 1], [0, 1]), curve]
    return Panel(title, traces, _share("false positive rate"), _share("recall"))


def calibration(bins: "Calibration", observed: str) -> Panel:
    points = {
        "x": bins.predicted,
        "y": bins.observed,
        "customdata": bins.rows,
        "mode": "lines+markers",
        "line": {"width": 1},
        "marker": {"color": BLUE, "size": 5 + 12 * np.sqrt(bins.rows / bins.rows.max())},
        "hovertemplate": "predicted %{x:.3f}, observed %{y:.3f}, %{customdata} rows<extra></extra>",
    }
    traces = [_guide([0, 1], [0, 1]), points]
    return Panel("Calibration", traces, _share("predicted probability"), _share(observed))


def confusion(counts: Integers, classes: Sequence[str]) -> Panel:
    names = [_label(name, LABEL_LENGTH // 2) for name in classes]
    is_small = len(names) <= MAX_NAMED_CLASSES
    cells = {
        "type": "heatmap",
        "z": counts.tolist(),
        "zmin": 0,
        "colorscale": "Blues",
        "showscale": False,
        "texttemplate": "%{z}" if is_small else "",
        "hovertext": [[f"true {true}, predicted {answer}" for answer in names] for true in names],
        "hovertemplate": "%{hovertext}: %{z}<extra></extra>",
    }
    ticks = _ticks(names) | {"showticklabels": is_small, "showgrid": False}
    # On the right, long names widen the margin and do not run into the panel before.
    y_axis = ticks | {"title": "true", "autorange": "reversed", "side": "right"}
    return Panel("Confusion", [cells], ticks | {"title": "predicted"}, y_axis)


def forest(terms: Sequence["Term"], names: Sequence[str], title: str) -> Figure:
    """A logarithmic axis cannot hold 0 or ∞, so those are arrows at its ends."""
    title = _label(title, 2 * LABEL_LENGTH)
    if len(terms) > MAX_TERMS:
        title += f" (the first {MAX_TERMS} of {len(terms):,} terms)"
    terms, labels = terms[:MAX_TERMS], list(map(_label, names[:MAX_TERMS]))
    with np.errstate(divide="ignore"):
        logs = np.log10(np.array([[one.low, one.odds_ratio, one.high] for one in terms], float))
    finite = np.append(logs[np.isfinite(logs)], 0)
    pad = 0.1 * (np.ptp(finite) or 1)
    ends = np.clip([finite.min() - pad, finite.max() + pad], -300, 300)
    low, ratio, high = 10 ** np.clip(logs, *ends).T
    arrows = {0.0: "triangle-left", np.inf: "triangle-right"}
    points = {
        "x": ratio,
        "y": np.arange(len(terms)),
        "error_x": {"array": high - ratio, "arrayminus": ratio - low, "color": BLUE},
        "mode": "markers+text",
        "marker": {
            "color": [ORANGE if one.odds_ratio in arrows else BLUE for one in terms],
            "symbol": [arrows.get(one.odds_ratio, "circle") for one in terms],
            "size": 10,
        },
        "text": [{0.0: "0", np.inf: "∞"}.get(one.odds_ratio, "") for one in terms],
        "textposition": ["middle left" if one.odds_ratio else "middle right" for one in terms],
        "cliponaxis": False,
        "hoverinfo": "text",
        "hovertext": [
            f"{label}: {shown(one.odds_ratio)}"
            + ("" if one.low is None else f" ({shown(one.low)} to {shown(one.high)})")
            for label, one in zip(labels, terms, strict=True)
        ],
    }
    rows = [len(terms) - 0.5, -0.5]
    x_axis = {
        "title": "odds ratio",
        "type": "log",
        # Without a format, a log axis writes 0.2 as a bare 2.
        "tickformat": ".3~g",
        "range": ends + np.array([-pad, pad]) / 3,
    }
    panel = Panel(title, [_guide([1, 1], rows), points], x_axis, _ticks(labels) | {"range": rows})
    return figure([panel], height=140 + 26 * len(terms))
