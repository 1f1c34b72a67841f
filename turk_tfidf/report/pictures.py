"""Bar charts, word clouds and line charts of a corpus's tables. They need the `plot` extra."""

import os
from typing import TYPE_CHECKING

from ..errors import InputError, check_choice, check_positive
from ..files.paths import user_path
from ..files.saving import complete_file, refuse_to_overwrite

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

PathLike = str | os.PathLike[str]
# It comes with Matplotlib and has every Turkish letter, which a system's fonts may not.
_FONT = "DejaVu Sans"
_COLOUR = "#2a6f97"
_PANELS_ACROSS, _MOST_PANELS = 3, 60
# Ten colours in four styles tell this many lines apart.
_LINE_STYLES, _MOST_LINES = ("-", "--", ":", "-."), 40
_MOST_TICKS, _MOST_DOTS = 12, 60
_MEASURES = {
    "share": "share of documents", "documents": "documents", "count": "uses",
    "per_million": "uses in a million words",
}  # fmt: skip


def bar_chart(
    table: "DataFrame", path: PathLike | None = None, *, top: int = 20, title: str | None = None
) -> "Figure":
    """The first `top` terms of a table, with a panel for each group, all on one scale.

    `path` also saves the picture, as .png, .svg or .pdf.
    """
    check_positive("top", top)
    name, value = _columns(table)
    panels = [(group, _values(part, name, value, top)) for group, part in _parts(table)]
    down, across = _grid(len(panels))
    bars = max(len(values) for _, values in panels)
    figure = _figure(3 + 3 * across, down * (1 + 0.26 * bars), title)
    for number, (group, values) in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, number, sharex=next(iter(figure.axes), None))
        axes.barh(range(len(values)), list(values.values()), color=_COLOUR)
        # Between two $ signs, Matplotlib would read a text as a formula.
        axes.set_yticks(range(len(values)), list(values), family=_FONT, parse_math=False)
        axes.set_title(_dotted(group), family=_FONT, parse_math=False)
        axes.set(xlabel=value, ylim=(bars - 0.4, -0.6))
        axes.spines[["top", "right"]].set_visible(False)
    return _saved(figure, path)


def word_cloud(
    table: "DataFrame", path: PathLike | None = None, *, top: int = 100, title: str | None = None
) -> "Figure":
    """The first `top` terms of a table, sized by score or else by count, with a cloud for each
    group. The same table always gives the same picture.
    """
    from matplotlib import font_manager
    from wordcloud import WordCloud

    check_positive("top", top)
    name, value = _columns(table)
    if not (table[value] > 0).any():
        raise InputError("No term has a score above 0. Draw corpus.frequencies() instead.")
    parts, font = _parts(table), str(font_manager.findfont(_FONT))
    down, across = _grid(len(parts))
    width = 10 if across == 1 else 5
    figure = _figure(width * across, 0.6 * width * down, title)
    for number, (group, part) in enumerate(parts, 1):
        axes = figure.add_subplot(down, across, number)
        if sizes := {term: v for term, v in _values(part, name, value, top).items() if v > 0}:
            cloud = WordCloud(
                font, 800, 450, scale=width / 5, max_words=top, background_color="white",
                colormap="Dark2", max_font_size=90, random_state=0,
            ).generate_from_frequencies(sizes)  # fmt: skip
            axes.imshow(cloud.to_array())
        axes.set_title(_dotted(group), family=_FONT, weight="bold", parse_math=False)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(visible=len(parts) > 1, color="lightgrey")
    return _saved(figure, path)


def line_chart(
    table: "DataFrame",
    path: PathLike | None = None,
    *,
    value: str = "share",
    title: str | None = None,
) -> "Figure":
    """A line for each term of `corpus.trend`. `value` is one of its columns.

    The default is the share of a period's documents, which does not rise with their number.
    """
    from matplotlib.ticker import PercentFormatter

    check_choice("value", value, tuple(_MEASURES))
    if not {"period", "term", value} <= set(getattr(table, "columns", ())) or table.empty:
        raise InputError(f"Give a table with rows of period, term and {value}: corpus.trend().")
    terms = [*table.groupby("term", sort=False)]
    if len(terms) > _MOST_LINES:
        raise InputError(f"{len(terms)} terms do not fit in one picture. Choose {_MOST_LINES}.")
    periods = sorted(set(table["period"]))
    places = {period: place for place, period in enumerate(periods)}
    figure = _figure(10, 5, title)
    axes = figure.add_subplot()
    for number, (_, part) in enumerate(terms):
        ordered = part.sort_values("period")
        # A period between two empty ones would not show without its dot.
        dot = 5 if len(periods) <= _MOST_DOTS else 2
        style = _LINE_STYLES[number // 10]
        axes.plot(ordered["period"].map(places), ordered[value], f"o{style}", ms=dot, clip_on=False)
    ticks = range(0, len(periods), -(-len(periods) // _MOST_TICKS))
    labels = [str(periods[tick]) for tick in ticks]
    axes.set_xticks(ticks, labels, rotation=30, ha="right", parse_math=False)
    axes.set(ylabel=_MEASURES[value], ylim=(0, None))
    if value == "share":
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    names = [_dotted(term) for term, _ in terms]
    legend = axes.legend(
        axes.lines,
        names,
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        ncols=1 + len(names) // 21,
    )
    for text in legend.get_texts():
        text.set(family=_FONT, parse_math=False)
    return _saved(figure, path)


def _parts(table: "DataFrame") -> list[tuple[object, "DataFrame"]]:
    parts = [*table.groupby("group", sort=False)] if "group" in table else [("", table)]
    if len(parts) > _MOST_PANELS:
        raise InputError(f"{len(parts)} groups do not fit in one picture. Choose {_MOST_PANELS}.")
    return parts


def _grid(panels: int) -> tuple[int, int]:
    across = min(panels, _PANELS_ACROSS)
    return -(-panels // across), across


def _columns(table: "DataFrame") -> tuple[str, str]:
    found = list(getattr(table, "columns", ()))
    name = next((name for name in ("term", "phrase", "name", "form") if name in found), None)
    value = next((value for value in ("score", "count") if value in found), None)
    if name is None or value is None or table.empty:
        raise InputError(
            "Give a table with rows of a term or phrase and its score or count, such as "
            "corpus.top_terms(), frequencies(), keywords() or compare()."
        )
    return name, value


def _values(table: "DataFrame", name: str, value: str, top: int) -> dict[str, float]:
    """A term that several documents have gets the sum of its values."""
    sums = table.groupby(name, sort=False)[value].sum()
    best = sums.sort_values(ascending=False, kind="stable").head(top)
    return {_dotted(term): number for term, number in best.items()}


def _dotted(text: object) -> str:
    """The fi ligature has no dot, and so reads as fı. A non-joiner keeps the letters apart."""
    return str(text).replace("fi", "f\u200ci")


def _figure(width: float, height: float, title: str | None) -> "Figure":
    from matplotlib import pyplot

    # Made by pyplot so that a notebook can show it, and closed so that it shows it only once.
    figure = pyplot.figure(figsize=(width, height), layout="constrained")
    pyplot.close(figure)
    if title:
        figure.suptitle(_dotted(title), family=_FONT, parse_math=False)
    return figure


def check_path(path: PathLike) -> None:
    target = user_path(path)
    endings = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
    check_choice("The picture's ending", target.suffix.lower(), endings)
    refuse_to_overwrite([target], [])


def _saved(figure: "Figure", path: PathLike | None) -> "Figure":
    if path is not None:
        check_path(path)
        with complete_file(target := user_path(path)) as file:
            figure.savefig(file, format=target.suffix.lower()[1:], dpi=150)
    return figure
