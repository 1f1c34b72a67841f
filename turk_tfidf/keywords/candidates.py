"""Each document's distinct phrases, with the places where they stand."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .arrays import (
    Bytes,
    Flags,
    Groups,
    Indices,
    Keys,
    SpanKeys,
    find,
    in_document,
    keys_of,
)
from .grammar import Grammar, Spans
from .tag_list import AS_NAME, TagList
from .usage import PHRASE, Table
from .vocabulary import word_lists

_OFTEN = 3


class Candidates(NamedTuple):
    """Phrases in the order of their documents. `uses.starts` and `uses.sizes` index their uses."""

    key: Keys
    document: Indices
    usage: Bytes
    # The use that shows best how the phrase is written.
    model: Indices
    uses: Groups
    # For each use, in text order within a phrase:
    first: Indices
    last: Indices
    is_sound: Flags
    may_recur: Flags
    is_short_form: Flags


def find_candidates(
    grammar: Grammar, usage: Table, tag_list: TagList | None, max_words: int
) -> Candidates:
    words = grammar.words
    spans = grammar.spans()
    key_of = words.key_of
    if tag_list:
        spans = tag_list.added_to(spans, words)
    keys = key_of(spans.first, spans.last)
    spans, keys, is_short_form = _with_full_names(grammar, spans, keys, max_words)
    keys += AS_NAME * (
        (spans.first == spans.last) & words.is_name.take(spans.first) & ~is_short_form
    )
    if tag_list:
        keys = tag_list.unified(keys)
    document = words.document.take(spans.first)

    uses = Groups.by(in_document(document, keys))
    key = keys.take(uses.order.take(uses.starts))
    in_news = usage.look_up(key)
    is_sound = spans.is_sound.take(uses.order)
    is_date = grammar.of_names.is_day.take(spans.first) & (spans.last == spans.first + 1)
    is_kept = (
        (uses.count(is_sound) > 0)
        | (uses.count(spans.may_recur.take(uses.order)) > 1)
        | (in_news[:, PHRASE["sound"]] > 127)
        & (spans.first < spans.last).take(uses.order.take(uses.starts))
        | (uses.count(is_date.take(uses.order)) >= _OFTEN)
        | find(_named_days(), key)[1]
    )
    if tag_list:
        is_kept |= tag_list.holds(key)

    order = uses.order[is_kept.repeat(uses.sizes)]
    sizes = uses.sizes[is_kept]
    uses = Groups(order, sizes.cumsum() - sizes, sizes)
    first, last, is_sound = (
        spans.first.take(order),
        spans.last.take(order),
        spans.is_sound.take(order),
    )
    is_short_form = is_short_form.take(order)
    return Candidates(
        key[is_kept],
        document.take(order.take(uses.starts)),
        in_news[is_kept],
        _clearest_uses(grammar, uses, first, last, is_short_form, spans.may_recur.take(order)),
        uses,
        first,
        last,
        is_sound,
        spans.may_recur.take(order),
        is_short_form,
    )


def _with_full_names(
    grammar: Grammar, spans: Spans, keys: Keys, max_words: int
) -> tuple[Spans, Keys, Flags]:
    """Give a surname the key of its full name, and drop the likes of "Bakan Tekin" for it."""
    names, document = grammar.names, grammar.words.document
    full_keys = names.short_forms(grammar.words, max_words)
    if not full_keys:
        return spans, keys, np.zeros(len(keys), bool)
    short, full = np.array(sorted(full_keys.items()), np.uint64).T
    places, is_short = find(short, in_document(document.take(spans.first), keys))
    is_short &= (names.is_lone | names.in_person).take(spans.first)
    keys = np.where(is_short, full.take(places), keys)
    in_short = np.zeros(len(document), bool)
    in_short[spans.first[is_short]] = in_short[spans.last[is_short]] = True
    keep = is_short | ~(in_short.take(spans.first) | in_short.take(spans.last))
    return Spans(*(column[keep] for column in spans)), keys[keep], is_short[keep]


def _clearest_uses(
    grammar: Grammar,
    uses: Groups,
    first: Indices,
    last: Indices,
    is_short_form: Flags,
    may_recur: Flags,
) -> Indices:
    """Prefer telling capitals, then no ending at all, then an ending that is easy to take off."""
    words = grammar.words
    of_last = (
        ~words.is_loud * 16
        + ~(words.may_be_possessed | words.is_plural) * 4
        + ~words.is_plural * 2
        + (words.has_apostrophe | ~words.has_case)
    )
    merit = (
        ~is_short_form * 64 + may_recur * 32 + words.is_sure.take(first) * 8 + of_last.take(last)
    )
    best: Indices = -np.maximum.reduceat((merit << 32) - np.arange(len(first)), uses.starts)
    return best & 0xFFFFFFFF


@cache
def _named_days() -> Keys:
    words = word_lists()["named_days"].replace(",", " ").split()
    days = np.arange(0, len(words), 2)
    return np.sort(SpanKeys(keys_of(words))(days, days + 1))
