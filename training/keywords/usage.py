"""Count how words and phrases behave in unlabelled news.

`documents` and `repeats` are logarithms. The other columns are shares, out of 255.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from turk_tfidf.keywords.features import LEAD
from turk_tfidf.keywords.finding import Findings, PhraseFinder
from turk_tfidf.keywords.grammar import is_plural
from turk_tfidf.keywords.selection import shows_ending
from turk_tfidf.keywords.usage import Usage
from turk_tfidf.morphology import tags
from turk_tfidf.names.tables import KeyedTable
from turk_tfidf.names.tokens import Wordform
from turk_tfidf.scoring.frequencies import DocumentFrequencies

_FEWEST_DOCUMENTS = 3
NOTHING = KeyedTable.of([], {"nothing": ()})
_WORD_HABITS = (
    "sure", "capitalized", "upper_case", "apostrophe", "inflected", "possessed", "plural",
    "locative", "genitive", "after_number", "before_verb", "before_name", "modifies", "qualifies",
)  # fmt: skip
_PLACINGS = ("in_headline", "in_lead")
_PHRASE_HABITS = (
    "uses", "vouched", "sound", "whole", "plural", "capitalized", "attested", "possessed",
)  # fmt: skip


class Unlabelled(NamedTuple):
    text: str
    weight: int
    category: str | None


def count_usage(news: Sequence[Unlabelled]) -> tuple[KeyedTable, KeyedTable]:
    """Words come first, since their usage decides what is a phrase."""
    words = _word_table(_finder(NOTHING), news)
    return words, _phrase_table(_finder(words), news)


def _finder(words: KeyedTable) -> PhraseFinder:
    usage = Usage(words.lookup(), NOTHING.lookup(), NOTHING.lookup())
    return PhraseFinder(idf=DocumentFrequencies(), usage=usage)


class _Sums:
    """For each key: the sum of each value, by the documents' weights; and its documents."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self.counts: Counter[tuple[Any, ...]] = Counter()

    def of(self, keys: Any, *, weighted: bool = True) -> dict[str, Any]:
        """The rows of `counts` are a key, a weight and the values."""
        own = np.array([row[0] for row in self.counts], np.uint64)
        values = np.array([row[1:] for row in self.counts], np.int32).reshape(len(own), -1)
        places = np.minimum(keys.searchsorted(own), len(keys) - 1)
        times = np.array(list(self.counts.values())) * (keys[places] == own)
        times *= values[:, 0] if weighted else 1
        columns = {"total": 1, **dict(zip(self._names, values[:, 1:].T, strict=True))}
        return {name: np.bincount(places, times * v, len(keys)) for name, v in columns.items()}

    def keys(self) -> Any:
        return np.unique(np.array([row[0] for row in self.counts], np.uint64))


def _share(part: Any, whole: Any, prior: float = 0.0) -> Any:
    """With one made-up use at the prior rate, so that rare words stay near it."""
    return 255 * (part + prior) / (whole + 1)


def _spread(uses: Any, placed: dict[str, Any]) -> dict[str, Any]:
    documents = placed["total"]
    return {
        "documents": 24 * np.log(documents),
        "repeats": 120 * np.log((uses + 3) / (documents + 2)),
        "in_headline": 255 * np.sqrt((placed["in_headline"] + 0.1) / (documents + 5)),
        "in_lead": _share(placed["in_lead"], documents, 0.3),
    }


def _word_habits(findings: Findings, weight: int) -> Iterator[tuple[Any, ...]]:
    """A value for each of `_WORD_HABITS`."""
    for here in findings.line:
        form = here.form
        if form.is_term or form.has_capital:
            token, is_open = here.token, here.word.is_open
            is_sure, after, is_possessed = token.is_casing_sure(), token.after, form.possessive != 0
            yield (
                here.word.key,
                weight,
                is_sure,
                is_sure and form.has_capital,
                is_sure and form.casing == tags.UPPER,
                form.has_apostrophe and not is_possessed,
                form.case != 0 or is_possessed or form.is_plural,
                is_possessed,
                form.is_plural,
                form.case == tags.LOCATIVE,
                form.case == tags.GENITIVE,
                token.before.pos == tags.NUM,
                after.pos == tags.VERB,
                is_open and after.has_capital,
                is_open and after.possessive != 0 and after.pos != tags.VERB,
                is_open and after.pos == tags.NOUN and _is_unowned(after),
            )


def _is_unowned(noun: Wordform) -> bool:
    """Surely without a compound's ending: a bare noun may go on to one, and -ı may be one."""
    return (
        not noun.possessive and noun.case != tags.ACCUSATIVE and (noun.case or noun.is_plural) != 0
    )


def _word_table(finder: PhraseFinder, news: Sequence[Unlabelled]) -> KeyedTable:
    categories = sorted({each.category for each in news if each.category})
    habits, placings, topics = _Sums(_WORD_HABITS), _Sums(_PLACINGS), _Sums(categories)
    for text, weight, category in news:
        findings = finder.find(text)
        habits.counts.update(_word_habits(findings, weight))
        places = {
            here.word.key: at - findings.article.body
            for at, here in reversed(list(enumerate(findings.line)))
            if here.form.is_term or here.form.has_capital
        }
        placings.counts.update((key, weight, at < 0, at < LEAD) for key, at in places.items())
        if category:
            flags = [category == other for other in categories]
            topics.counts.update((key, weight, *flags) for key in places)
    keys = placings.keys()
    keys = keys[placings.of(keys, weighted=False)["total"] >= _FEWEST_DOCUMENTS]
    sums, by_topic = habits.of(keys), topics.of(keys)
    columns = _spread(sums["total"], placings.of(keys))
    columns |= {name: _share(sums[name], sums["total"]) for name in _WORD_HABITS[3:]}
    for name in ("capitalized", "upper_case"):
        columns[name] = 255 * sums[name] / np.maximum(sums["sure"], 1)
    # How far its categories are from those of all news.
    sizes = Counter(each.category for each in news)
    overall = np.array([sizes[name] for name in categories]) / (len(news) - sizes[None])
    spread = np.stack([by_topic[name] for name in categories], axis=1)
    spread = (spread + 10 * overall) / (by_topic["total"] + 10)[:, None]
    columns["topical"] = 120 * (spread * np.log(spread / overall)).sum(1)
    return KeyedTable.of(keys, columns)


def _phrase_habits(findings: Findings, weight: int) -> Iterator[tuple[Any, ...]]:
    """A value for each of `_PHRASE_HABITS` and `_PLACINGS`."""
    line = findings.line
    for candidate in findings.candidates:
        is_sound = recurring = plural = attested = possessed = 0
        for use in candidate.uses:
            is_sound |= use.is_sound
            recurring += use.may_recur
            plural += is_plural(line[use.last].form)
            if use.first < use.last and not candidate.kind and shows_ending(line, use):
                attested += 1
                possessed += line[use.last].word.may_be_head
        place = candidate.uses[0].first - findings.article.body
        yield (
            candidate.key,
            weight,
            len(candidate.uses),
            is_sound or recurring > 1,
            recurring,
            candidate.whole_count(),
            plural,
            candidate.kind != "",
            attested,
            possessed,
            place < 0,
            place < LEAD,
        )


def _phrase_table(finder: PhraseFinder, news: Sequence[Unlabelled]) -> KeyedTable:
    habits = _Sums([*_PHRASE_HABITS, *_PLACINGS])
    for text, weight, _ in news:
        habits.counts.update(_phrase_habits(finder.find(text, keeps_all=True), weight))
    keys = habits.keys()
    plain = habits.of(keys, weighted=False)
    is_kept = plain["vouched"] >= _FEWEST_DOCUMENTS
    sums = {name: column[is_kept] for name, column in habits.of(keys).items()}
    columns = _spread(sums["uses"], sums)
    columns |= {name: 255 * sums[name] / sums["uses"] for name in ("sound", "whole", "plural")}
    columns["capitalized"] = _share(sums["capitalized"], sums["total"])
    # The uses that show whether it has a compound's ending, and the share of those that have it.
    columns["attested"] = np.minimum(plain["attested"][is_kept], 20)
    columns["possessed"] = 255 * sums["possessed"] / np.maximum(sums["attested"], 1)
    return KeyedTable.of(keys[is_kept], columns)
