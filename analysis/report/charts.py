"""The kinds of chart in the reports. Each draws plain values on a matplotlib figure."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"]
GREY = "#8994a3"
_MARKERS = "os^Dv<>P"
_LINES = ["-", "--", "-.", ":"]

Series = Mapping[str, Sequence[Sequence[float]]]  # The x and the y values of each.


def _shortened(label: str, width: int = 32) -> str:
    return label if len(label) <= width else label[: width - 1] + "…"


def _row_axes(figure: Any, labels: Sequence[str], row_height: float, x_label: str) -> Any:
    figure.set_figheight(1.2 + row_height * len(labels))
    axes = figure.subplots()
    is_roomy = row_height > 0.3
    names = [
        textwrap.fill(each, 22, max_lines=2) if is_roomy else _shortened(each) for each in labels
    ]
    axes.set_yticks(range(len(labels)), names, fontsize=8)
    axes.set(ylim=(len(labels) - 0.5, -0.5), xlabel=x_label)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", color="#e6e9ee")
    axes.set_axisbelow(True)
    return axes


def _legend(figure: Any, columns: int, handles: Any = None) -> None:
    figure.legend(
        handles=handles,
        loc="outside lower center",
        ncols=columns,
        columnspacing=1,
        handletextpad=0.4,
    )


def curves(figure: Any, series: Series, x_label: str, y_label: str) -> None:
    """Curves of one rate against another, with the diagonal."""
    figure.set_figheight(4)
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
    for at, (name, (x, y)) in enumerate(series.items()):
        style = {"color": COLOURS[at % len(COLOURS)], "linestyle": _LINES[at % len(_LINES)]}
        axes.plot(x, y, label=name, linewidth=1.2, marker="o" if len(x) <= 10 else "", **style)
    values = np.concatenate([each for pair in series.values() for each in pair])
    limits = (values.min() - 0.02, values.max() + 0.02)
    axes.set(xlabel=x_label, ylabel=y_label, xlim=limits, ylim=limits)
    _legend(figure, 2)


def scatter(figure: Any, series: Series, x_label: str, y_label: str) -> None:
    figure.set_figheight(3.8)
    axes = figure.subplots()
    for at, (name, (x, y)) in enumerate(series.items()):
        colour = [GREY, *COLOURS[1::-1], *COLOURS[2:]][at % 8]
        axes.plot(
            x,
            y,
            _MARKERS[at % 8],
            label=name,
            color=colour,
            markersize=3.5,
            alpha=0.7,
            markeredgewidth=0,
        )
    axes.set(xlabel=x_label, ylabel=y_label)
    _legend(figure, min(4, len(series)))


def histograms(
    figure: Any, series: Mapping[str, Sequence[float]], x_label: str, y_label: str
) -> None:
    figure.set_figheight(3.8)
    axes = figure.subplots()
    edges = np.histogram_bin_edges(np.concatenate(list(series.values())), 24)
    for (name, values), colour in zip(series.items(), (GREY, COLOURS[1]), strict=False):
        axes.hist(values, edges, label=name, color=colour, alpha=0.65, histtype="stepfilled")
    axes.set(xlabel=x_label, ylabel=y_label)
    _legend(figure, 2)


def intervals(
    figure: Any,
    rows: Sequence[tuple[str, str, float, float, float]],
    kinds: Sequence[str],
    x_label: str,
    line: float,
) -> None:
    """Each row is a label, one of `kinds`, and an estimate with its bounds."""
    axes = _row_axes(figure, [row[0] for row in rows], 0.17, x_label)
    axes.axvline(line, color="#333333", linewidth=0.8, linestyle="--")
    for kind, colour, marker in zip(kinds, (COLOURS[2], COLOURS[4], GREY), "oDs", strict=False):
        own = np.array([(at, *row[2:]) for at, row in enumerate(rows) if row[1] == kind])
        if len(own):
            axes.hlines(own[:, 0], own[:, 2], own[:, 3], color=colour)
            axes.plot(own[:, 1], own[:, 0], marker, color=colour, markersize=4, label=kind)
    _legend(figure, 3)


def boxes(figure: Any, groups: Mapping[str, Mapping[str, Sequence[float]]], x_label: str) -> None:
    """A row for each group, with a box for each of its series."""
    axes = _row_axes(figure, list(groups), 0.4, x_label)
    handles = []
    for at, name in enumerate(dict.fromkeys(name for group in groups.values() for name in group)):
        rows = {row: group[name] for row, group in enumerate(groups.values()) if name in group}
        drawn = axes.boxplot(
            list(rows.values()),
            positions=[row - 0.18 + 0.36 * at for row in rows],
            widths=0.3,
            whis=(0, 100),
            orientation="horizontal",
            manage_ticks=False,
            patch_artist=True,
            showcaps=False,
            boxprops={"facecolor": COLOURS[5 - at], "linewidth": 0},
            medianprops={"color": "#1c2430"},
        )
        drawn["boxes"][0].set_label(name)
        handles.append(drawn["boxes"][0])
    _legend(figure, 2, handles)


def dots(figure: Any, groups: Mapping[str, Mapping[str, float]], x_label: str, line: float) -> None:
    """A row for each group, with a dot for each of its series."""
    axes = _row_axes(figure, list(groups), 0.32, x_label)
    axes.axvline(line, color="#333333", linewidth=0.8, linestyle="--")
    for at, name in enumerate(next(iter(groups.values()))):
        values = [group[name] for group in groups.values()]
        style = {"color": COLOURS[at % len(COLOURS)], "markersize": 4.5, "alpha": 0.8}
        axes.plot(values, range(len(groups)), _MARKERS[at], label=name, **style)
    _legend(figure, 3)


def heatmap(
    figure: Any, matrix: Any, labels: Sequence[str], block_sizes: Sequence[int], title: str
) -> None:
    from matplotlib.patches import Rectangle

    figure.set_size_inches(8.4, 6.2)
    axes = figure.subplots()
    image = axes.imshow(matrix, cmap="Blues", vmin=0, vmax=1, interpolation="none")
    # Numbers on the columns, since turned labels cannot be read on a small screen.
    numbered = [f"{_shortened(label, 38)} {number:>2}" for number, label in enumerate(labels, 1)]
    axes.set_yticks(range(len(labels)), numbered, fontsize=7.5)
    axes.set_xticks(range(0, len(labels), 2), map(str, range(1, len(labels) + 1, 2)), fontsize=7.5)
    axes.tick_params(length=0)
    for end, size in zip(np.cumsum(block_sizes), block_sizes, strict=True):
        if size > 1:
            corner = end - size - 0.5
            axes.add_patch(
                Rectangle((corner, corner), size, size, fill=False, color=COLOURS[1], linewidth=1.5)
            )
    figure.colorbar(image, shrink=0.5, label=title)
