"""Count how words and phrases behave in unlabelled news."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from turk_tfidf.keywords import vocabulary
from turk_tfidf.keywords.arrays import Groups, after, before, in_document
from turk_tfidf.keywords.reading import Reader
from turk_tfidf.keywords.usage import PHRASE_COLUMNS, WORD_COLUMNS, Table, Usage
from turk_tfidf.keywords.weights import Weights
from turk_tfidf.morphology import tags
from turk_tfidf.pipeline import in_blocks
from turk_tfidf.scoring.frequencies import DocumentFrequencies
from turk_tfidf.text import with_title

_FEWEST_DOCUMENTS = 3
_LEAD = 50


def count_usage(articles: Sequence[dict[str, Any]]) -> Usage:
    """Words come first, since their usage decides what is a name and so what is a phrase."""
    texts = [with_title(article["text"], article["title"]) for article in articles]
    _, categories = np.unique([article["category"] for article in articles], return_inverse=True)
    nothing = Usage(_empty(WORD_COLUMNS), _empty(PHRASE_COLUMNS))
    words = _word_table(_reader(nothing), texts, categories)
    return Usage(words, _phrase_table(_reader(nothing._replace(words=words)), texts))


def _empty(columns: Sequence[str]) -> Table:
    return Table.of(np.zeros(0, np.uint64), np.zeros((0, len(columns)), np.uint8))


def _reader(usage: Usage) -> Reader:
    return Reader(idf=DocumentFrequencies(), usage=usage)


def _summed(parts: Iterator[tuple[Any, dict[str, Any]]]) -> tuple[Any, dict[str, Any]]:
    """Add up the counts of equal keys, and keep the keys of enough documents."""
    keys, counts = zip(*parts, strict=True)
    distinct, number = np.unique(np.concatenate(keys), return_inverse=True)
    sums = {
        name: np.bincount(number, np.concatenate([part[name] for part in counts]))
        for name in counts[0]
    }
    is_kept = sums["documents"] >= _FEWEST_DOCUMENTS
    return distinct[is_kept], {name: column[is_kept] for name, column in sums.items()}


def _share(part: Any, whole: Any, prior: float = 0.0) -> Any:
    """With one made-up use at the prior rate, so that rare words stay near it."""
    return 255 * (part + prior) / (whole + 1)


def _table(keys: Any, sums: dict[str, Any], rows: dict[str, Any], columns: Sequence[str]) -> Table:
    documents = sums["documents"]
    rows |= {
        "documents": 24 * np.log(documents),
        "repeats": 120 * np.log((sums["uses"] + 3) / (documents + 2)),
        "in_headline": 255 * np.sqrt((sums["in_headline"] + 0.1) / (documents + 5)),
        "in_lead": _share(sums["in_lead"], documents, 0.3),
    }
    values = np.stack([rows[name] for name in columns], axis=1)
    return Table.of(keys, values.round().clip(0, 255).astype(np.uint8))


def _word_counts(reader: Reader, texts: Sequence[str], categories: Any) -> Iterator[Any]:
    done = 0
    for block in in_blocks(texts):
        words = reader.words(block)
        is_name = words.is_name & words.is_sure
        is_open = ~(words.has_case | words.has_apostrophe)
        is_title = words.has(vocabulary.TITLE)
        follows_name = before(words.is_name & is_open)
        flags = {
            "uses": words.is_word,
            "sure": words.is_sure,
            "capitalized": is_name,
            "upper_case": is_name & words.is_upper,
            "apostrophe": words.has_apostrophe & ~words.is_possessed,
            "given_name": is_name & is_open & before(is_title) & ~(is_title | words.is_possessed)
            & after(is_name & ~is_title & (words.pos == tags.PROPN) & ~words.has_apostrophe),
            "inflected": words.has_case | words.is_possessed | words.is_plural,
            "possessed": words.is_possessed,
            "plural": words.is_plural,
            "locative": words.case == tags.LOCATIVE,
            "genitive": words.case == tags.GENITIVE,
            "after_number": before(words.pos == tags.NUM),
            "before_verb": after(words.is_verb),
            "before_name": is_open & after(is_name),
            "modifies": is_open & after(words.is_possessed & ~words.is_verb),
        }  # fmt: skip
        places = words.is_word.nonzero()[0]
        same = Groups.by(in_document(words.document[places], words.lemmas.key[places]))
        places = places[same.order]
        counts = {name: same.count(flag[places]).astype(np.int16) for name, flag in flags.items()}
        firsts = places[same.starts]
        body = np.where(words.in_headline[places], len(words.key), places)
        in_body = np.minimum.reduceat(body, same.starts).clip(max=len(words.key) - 1)
        category = categories[done + words.document[firsts]]
        done += len(block)
        yield words.lemmas.key[firsts], counts | {
            "documents": np.ones(len(firsts), bool),
            "in_headline": words.in_headline[firsts],
            "in_lead": words.body_position[firsts] < _LEAD,
            "introduced": words.is_name[in_body],
            # Neither after another name, as a surname is, nor before one, as a given name is.
            "stands_alone": (words.is_name & ~follows_name)[in_body],
            **{f"in {number}": category == number for number in range(categories.max() + 1)},
        }  # fmt: skip


def _word_table(reader: Reader, texts: Sequence[str], categories: Any) -> Table:
    keys, sums = _summed(_word_counts(reader, texts, categories))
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


def _phrase_counts(reader: Reader, texts: Sequence[str]) -> Iterator[Any]:
    for block in in_blocks(texts):
        reading = reader.read(block)
        grammar, found = reading.grammar, reading.candidates
        words, uses = grammar.words, found.uses
        firsts = found.first[uses.starts]
        is_sure = ~words.is_loud[found.last]
        flags = {
            "sound": found.may_recur,
            "whole": Weights(reading).is_whole,
            "sure": is_sure,
            "capitalized": is_sure & words.is_name[found.last],
            "possessed": words.may_be_possessed[found.last],
        }
        yield found.key, {name: uses.count(flag) for name, flag in flags.items()} | {
            "uses": uses.sizes,
            "documents": np.ones(len(firsts), bool),
            "in_headline": words.in_headline[firsts],
            "in_lead": words.body_position[firsts] < _LEAD,
        }  # fmt: skip


def _phrase_table(reader: Reader, texts: Sequence[str]) -> Table:
    keys, sums = _summed(_phrase_counts(reader, texts))
    rows = {name: 255 * sums[name] / sums["uses"] for name in ("sound", "whole", "possessed")}
    rows["capitalized"] = _share(sums["capitalized"], sums["sure"])
    return _table(keys, sums, rows, PHRASE_COLUMNS)
