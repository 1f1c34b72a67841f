"""The default ranking. BM25 over lemmas and numbers finds the documents, those that contradict the
query's negation fall back, and those that lead gain for what `evidence.py` finds in them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...scoring.counts import tally
from ...scoring.ragged import Indices, Ints
from ...scoring.weighted import settled
from ...scoring.weighting import Floats, Weighting
from ..finder import Finder
from ..words import SPACE, Flags, QueryWord
from . import evidence
from .best import Ranking, Scope, best
from .expansion import Expander, Meaning
from .scanning import MOST_CLUES

_BM25 = Weighting.bm25()
# How many documents may gain, and the share of the best score that they need: others almost never
# go on to win.
CONTENDERS, _CONTENDING_SHARE = 16, 0.55
# What a word is worth where the query negates it and the document does not, or the other way.
_CONTRADICTED = 0.5
# A question seldom has the verbs of its answer, and its stopwords say less still.
_VERB, _STOPWORD = 0.75, 0.4
# With the bare IDF, one rare word that a question has by chance outweighs all its others.
_IDF_POWER, _USUAL_IDF = 0.7, 3.0
# A longer query without a negation is about a subject, and takes no side.
_MOST_CLAIMING_WORDS = 3
_MOST_REMEMBERED = 50_000


class Sought(NamedTuple):
    """A word of a query, and the columns of the index that count for it."""

    clue: evidence.Clue
    agreeing: dict[int, float]
    contradicting: dict[int, float]
    is_guess: bool


class Plan(NamedTuple):
    """All the words of a query, and those among them that find documents."""

    words: list[Sought]
    finding: list[Sought]


class DocumentRanker:
    """Its index has a column for each sense. There, kaliteli is negated where değil follows it."""

    def __init__(self, finder: Finder) -> None:
        self._finder, self._expander = finder, Expander(finder)
        senses = finder.sense_of[finder.ids]
        senses[:-1] |= finder.negates[senses[1:]] & (finder.gaps[1:] == SPACE)
        counts = tally(senses, finder.offsets, 2 * len(finder.lemmas))
        sizes = np.diff(finder.offsets)
        lengths = (sizes * len(sizes) / max(len(senses), 1)).astype(np.float32)
        self._documents = len(sizes)
        self._rows, self._starts = counts.indices, counts.indptr
        self._tf = _BM25.saturate(counts.data.astype(np.float32), lengths[counts.indices])
        idf = _BM25.inverse_frequencies(np.arange(len(sizes) + 1), len(sizes))
        self._idf = _USUAL_IDF * (idf / _USUAL_IDF) ** _IDF_POWER  # for each df
        self._remembered: dict[tuple[object, ...], Sought] = {}

    def plan(self, words: Sequence[QueryWord], finds: Sequence[bool], *, loosely: bool) -> Plan:
        """`finds` says which words do."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {}
        is_alone, sought = sum(finds) == 1, []
        for word, it_finds, following in zip(words, finds, [*words[1:], None], strict=False):
            is_denied = bool(
                following and not following.follows_mark and Finder.is_negation(following)
            )
            key = (*word[:3], it_finds, is_denied, loosely, is_alone)
            if (found := self._remembered.get(key)) is None:
                meaning = self._expander.meaning(word, loosely=loosely, is_alone=is_alone)
                is_verb = word.term.endswith(("mak", "mek"))
                weight = _STOPWORD if not it_finds else _VERB if is_verb else 1.0
                found = self._remembered[key] = self._sought(meaning, is_denied, weight)
            sought.append(found)
        distinct = {tuple(s.agreeing): s for s, it in zip(sought, finds, strict=True) if it}
        finding = [each for each in distinct.values() if each.agreeing]
        return Plan(sought, [] if all(each.is_guess for each in finding) else finding)

    def _sought(self, meaning: Meaning, is_denied: bool, weight: float) -> Sought:
        senses = meaning.senses or meaning.guesses
        agreeing = {sense | is_denied: worth for sense, worth in senses.items()}
        others = {s ^ 1: w * _CONTRADICTED for s, w in agreeing.items() if s ^ 1 not in agreeing}
        contradicting = {sense: worth for sense, worth in others.items() if self._df(sense)}
        df = min(sum(map(self._df, [*agreeing, *contradicting])), self._documents)
        idf = weight * self._idf.item(df)
        clue = evidence.Clue(idf, sorted({s // 2 for s in senses}), meaning.family, meaning.form)
        return Sought(clue, agreeing, contradicting, not meaning.senses)

    def _df(self, sense: int) -> int:
        return int(self._starts.item(sense + 1) - self._starts.item(sense))

    def _posting(self, sense: int) -> slice:
        return slice(self._starts.item(sense), self._starts.item(sense + 1))

    def scores(self, plan: Plan) -> Floats:
        postings, weights = [], []
        for word in plan.finding:
            for sense, worth in (word.agreeing | word.contradicting).items():
                postings.append(self._posting(sense))
                weights.append(worth * word.clue.idf)
        if not postings:
            return np.zeros(self._documents)
        rows = np.concatenate([self._rows[posting] for posting in postings], dtype=np.intp)
        scores = np.concatenate([self._tf[posting] for posting in postings], dtype=np.float64)
        scores *= np.array(weights).repeat([posting.stop - posting.start for posting in postings])
        return np.asarray(np.bincount(rows, scores, self._documents), np.float64)

    def rank(self, plan: Plan, top: int, scope: Scope) -> Ranking:
        scores = self.scores(plan)
        demoted = self._demote(plan.finding, scores)
        if len(plan.words) < 2:
            return best(scores, top, scope)
        rows, found = best(scores, max(top, CONTENDERS), scope)
        # Gains are never negative, and who gets them does not depend on `top`. So asking for more
        # results never changes the first ones.
        leaders = np.count_nonzero(found[:CONTENDERS] > _CONTENDING_SHARE * found[:1])
        if leaders > 1:
            first = rows[:leaders]
            gains = evidence.gains(self._finder, clues_of(plan), first)
            found[:leaders] += gains if demoted is None else gains * ~_are_in(first, demoted)
            order = np.lexsort((first, -settled(found[:leaders])))
            rows[:leaders], found[:leaders] = first[order], found[order]
        return Ranking(rows[:top], found[:top])

    def _having(self, senses: dict[int, float]) -> Ints:
        rows = [self._rows[self._posting(sense)] for sense in senses]
        return rows[0] if len(rows) == 1 else np.sort(np.concatenate(rows), kind="stable")

    def _demote(self, words: list[Sought], scores: Floats) -> Indices | None:
        """Put those that contradict a word after those that agree with all; give the former."""
        is_negated = any(all(sense % 2 for sense in word.agreeing) for word in words)
        takes_side = is_negated or len(words) <= _MOST_CLAIMING_WORDS
        if not takes_side or not any(word.contradicting for word in words):
            return None
        having = [self._having(word.agreeing) for word in words]
        agreeing, *others = sorted(having, key=len)
        for rows in others:
            agreeing = agreeing[_are_in(agreeing, rows)]
        if not len(agreeing):
            return None
        parts = []
        for word, rows in zip(words, having, strict=True):
            if word.contradicting:
                against = self._having(word.contradicting)
                parts.append(against[~_are_in(against, rows)])
        demoted: Indices = np.sort(np.concatenate(parts, dtype=np.intp))
        if len(demoted):
            scores[demoted] *= min(0.99 * scores[agreeing].min() / scores[demoted].max(), 1)
        return demoted


def clues_of(plan: Plan) -> list[evidence.Clue]:
    """Of a long query, only the rarest words are followed through the text."""
    clues = [word.clue for word in plan.words]
    if len(clues) <= MOST_CLUES:
        return clues
    rarest = sorted(range(len(clues)), key=lambda at: (not clues[at].lemmas, -clues[at].idf))
    return [clues[at] for at in sorted(rarest[:MOST_CLUES])]


def _are_in(rows: Ints, ordered: Ints) -> Flags:
    if not len(ordered):
        return np.zeros(len(rows), bool)
    found: Flags = ordered.take(ordered.searchsorted(rows), mode="clip") == rows
    return found
