"""Count how words and phrases behave in unlabelled news."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from turk_tfidf.analysis.texts import in_blocks
from turk_tfidf.keywords.arrays import Groups, in_document
from turk_tfidf.keywords.bits import Bits, after, before
from turk_tfidf.keywords.features import LEAD
from turk_tfidf.keywords.finding import PhraseFinder
from turk_tfidf.keywords.statistics import PhraseStatistics
from turk_tfidf.keywords.usage import PHRASE, PHRASE_COLUMNS, WORD_COLUMNS, Usage, UsageTable
from turk_tfidf.keywords.words import WordTraits
from turk_tfidf.scoring.frequencies import DocumentFrequencies
from turk_tfidf.text import with_title

_FEWEST_DOCUMENTS = 3


def count_usage(articles: Sequence[dict[str, Any]]) -> Usage:
    """Words come first, since their usage decides what is a name and so what is a phrase."""
    texts = [with_title(article["text"], article["title"]) for article in articles]
    _, categories = np.unique([article["category"] for article in articles], return_inverse=True)
    nothing = Usage(_empty(WORD_COLUMNS), _empty(PHRASE_COLUMNS))
    words = _word_table(_finder(nothing), texts, categories)
    # With every phrase known as sound, none is dropped before it is counted.
    nothing.phrases.rows[0, PHRASE["sound"]] = 255
    return Usage(words, _phrase_table(_finder(nothing._replace(words=words)), texts))


def _empty(columns: Sequence[str]) -> UsageTable:
    return UsageTable.of(np.zeros(0, np.uint64), np.zeros((0, len(columns)), np.uint8))


def _finder(usage: Usage) -> PhraseFinder:
    return PhraseFinder(idf=DocumentFrequencies(), usage=usage)


def _summed(parts: Iterator[tuple[Any, dict[str, Any]]]) -> tuple[Any, dict[str, Any]]:
    """Add up the counts of equal keys, and keep the keys of enough documents."""
    keys, counts = zip(*parts, strict=True)
    distinct, number = np.unique(np.concatenate(keys), return_inverse=True)
    sums = {
        name: np.bincount(number, np.concatenate([part[name] for part in counts]))
        for name in counts[0]
    }
    is_kept = sums.get("vouched", sums["documents"]) >= _FEWEST_DOCUMENTS
    return distinct[is_kept], {name: column[is_kept] for name, column in sums.items()}


def _share(part: Any, whole: Any, prior: float = 0.0) -> Any:
    """With one made-up use at the prior rate, so that rare words stay near it."""
    return 255 * (part + prior) / (whole + 1)


def _table(
    keys: Any, sums: dict[str, Any], rows: dict[str, Any], columns: Sequence[str]
) -> UsageTable:
    documents = sums["documents"]
    rows |= {
        "documents": 24 * np.log(documents),
        "repeats": 120 * np.log((sums["uses"] + 3) / (documents + 2)),
        "in_headline": 255 * np.sqrt((sums["in_headline"] + 0.1) / (documents + 5)),
        "in_lead": _share(sums["in_lead"], documents, 0.3),
    }
    values = np.stack([rows[name] for name in columns], axis=1)
    return UsageTable.of(keys, values.round().clip(0, 255).astype(np.uint8))


def _word_habits(words: WordTraits) -> dict[str, Bits]:
    is_name, is_open, title = words.is_name & words.is_sure, words.is_open, words.lemma.title
    is_surname = is_name & words.is_propn & ~(title | words.has_apostrophe)
    may_be_given = is_name & is_open & ~(title | words.is_possessed)
    return {
        "uses": words.is_word,
        "sure": words.is_sure,
        "capitalized": is_name,
        "upper_case": is_name & words.is_upper,
        "apostrophe": words.has_apostrophe & ~words.is_possessed,
        "given_name": may_be_given & before(title) & after(is_surname),
        "inflected": words.has_case | words.is_possessed | words.is_plural,
        "possessed": words.is_possessed,
        "plural": words.is_plural,
        "locative": words.is_locative,
        "genitive": words.is_genitive,
        "after_number": before(words.is_num),
        "before_verb": after(words.is_verb),
        "before_name": is_open & after(is_name),
        "modifies": is_open & after(words.is_possessed & ~words.is_verb),
    }


def _word_counts(finder: PhraseFinder, texts: Sequence[str], categories: Any) -> Iterator[Any]:
    done = 0
    for block in in_blocks(texts):
        words = finder.words(block)
        places = words.places(words.is_word)
        same = Groups.by(in_document(words.document[places], words.lemmas.key[places]))
        places = places[same.order]
        habits = _word_habits(words)
        tallies = same.tally(words.at(places, *habits.values())).astype(np.int32)

        firsts, nowhere = places[same.starts], words.size - 1
        in_body = np.where(words.body_position[places] < 0, nowhere, places)
        introductions = np.minimum.reduceat(in_body, same.starts)
        is_first_name = words.is_name & ~before(words.is_name & words.is_open)
        category = categories[done + words.document[firsts]]
        done += len(block)
        counts = {
            **dict(zip(habits, tallies, strict=True)),
            **_placing(words, firsts),
            "introduced": words.at(introductions, words.is_name)[0],
            "stands_alone": words.at(introductions, is_first_name)[0],
            **{f"in {number}": category == number for number in range(categories.max() + 1)},
        }
        yield words.lemmas.key[firsts], counts


def _placing(words: WordTraits, firsts: Any) -> dict[str, Any]:
    """For the first use of something in each document."""
    place = words.body_position[firsts]
    return {
        "documents": np.ones(len(place), bool),
        "in_headline": place < 0,
        "in_lead": place < LEAD,
    }


def _word_table(finder: PhraseFinder, texts: Sequence[str], categories: Any) -> UsageTable:
    keys, sums = _summed(_word_counts(finder, texts, categories))
    rows = {name: _share(sums[name], sums["uses"]) for name in WORD_COLUMNS if name in sums}
    overall = np.bincount(categories) / len(categories)
    spread = np.stack([sums[f"in {number}"] for number in range(len(overall))], axis=1)
    spread = (spread + 5 * overall) / (sums["documents"] + 5)[:, None]
    rows |= {
        "capitalized": 255 * sums["capitalized"] / np.maximum(sums["sure"], 1),
        "upper_case": 255 * sums["upper_case"] / np.maximum(sums["sure"], 1),
        "given_name": _share(sums["given_name"], sums["capitalized"] + 4),
        "stands_alone": _share(sums["stands_alone"], sums["introduced"] + 2),
        # How far its categories are from those of all news.
        "topical": 120 * (spread * np.log(spread / overall)).sum(1),
    }
    return _table(keys, sums, rows, WORD_COLUMNS)


def _phrase_counts(finder: PhraseFinder, texts: Sequence[str]) -> Iterator[Any]:
    for block in in_blocks(texts):
        findings = finder.find(block)
        words, found = findings.grammar.words, findings.candidates
        is_sure, is_name, is_possessed = words.at(
            found.uses.last, ~words.is_loud, words.is_name, words.may_be_possessed
        )
        flags = {
            "sound": found.uses.may_recur,
            "whole": PhraseStatistics(findings).is_whole,
            "sure": is_sure,
            "capitalized": is_sure & is_name,
            "possessed": is_possessed & found.uses.may_recur,
        }
        counts = {
            **{name: found.groups.tally(flag) for name, flag in flags.items()},
            **_placing(words, found.uses.first[found.groups.starts]),
            "uses": found.groups.sizes,
        }
        counts["vouched"] = (found.groups.tally(found.uses.is_sound) > 0) | (counts["sound"] > 1)
        yield found.key, {name: column.astype(np.int32) for name, column in counts.items()}


def _phrase_table(finder: PhraseFinder, texts: Sequence[str]) -> UsageTable:
    keys, sums = _summed(_phrase_counts(finder, texts))
    rows = {name: 255 * sums[name] / sums["uses"] for name in ("sound", "whole")}
    rows["possessed"] = 255 * sums["possessed"] / np.maximum(sums["sound"], 1)
    rows["capitalized"] = _share(sums["capitalized"], sums["sure"])
    return _table(keys, sums, rows, PHRASE_COLUMNS)
