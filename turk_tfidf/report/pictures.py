"""Bar charts and word clouds of any table of terms. They need the `plot` extra."""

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


def bar_chart(
    table: "DataFrame", path: PathLike | None = None, *, top: int = 20, title: str | None = None
) -> "Figure":
    """The first `top` terms of a table, with a panel for each group if it has groups.

    `path` also saves the picture, as .png, .svg or .pdf.
    """
    check_positive("top", top)
    name, value = _columns(table)
    parts = [*table.groupby("group", sort=False)] if "group" in table else [("", table)]
    if len(parts) > _MOST_PANELS:
        raise InputError(f"{len(parts)} groups do not fit in one picture. Choose {_MOST_PANELS}.")
    panels = [(group, _values(part, name, value, top)) for group, part in parts]
    across = min(len(panels), _PANELS_ACROSS)
    down, bars = -(-len(panels) // across), max(len(values) for _, values in panels)
    figure = _figure(3 + 3 * across, down * (1 + 0.26 * bars), title)
    for number, (group, values) in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, number)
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
    """The first `top` terms of a table, sized by score or else by count. The same table always
    gives the same picture.
    """
    from matplotlib import font_manager
    from wordcloud import WordCloud

    check_positive("top", top)
    sizes = {term: v for term, v in _values(table, *_columns(table), top).items() if v > 0}
    if not sizes:
        raise InputError("No term has a score above 0. Draw corpus.frequencies() instead.")
    font = str(font_manager.findfont(_FONT))
    cloud = WordCloud(
        font, 800, 450, scale=2, max_words=top, background_color="white", colormap="Dark2",
        max_font_size=90, random_state=0,
    ).generate_from_frequencies(sizes)  # fmt: skip
    figure = _figure(10, 6, title)
    axes = figure.add_subplot()
    axes.imshow(cloud.to_array())
    axes.set_axis_off()
    return _saved(figure, path)


def _columns(table: "DataFrame") -> tuple[str, str]:
    found = list(getattr(table, "columns", ()))
    name = next((name for name in ("term", "phrase", "form") if name in found), None)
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


def _saved(figure: "Figure", path: PathLike | None) -> "Figure":
    if path is not None:
        target = user_path(path)
        ending = target.suffix.lower()
        check_choice("The picture's ending", ending, (".png", ".svg", ".pdf", ".jpg", ".jpeg"))
        refuse_to_overwrite([target], [])
        with complete_file(target) as file:
            figure.savefig(file, format=ending[1:], dpi=150)
    return figure
