"""Each document's distinct phrases, with the places where they stand."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .arrays import Bytes, Flags, Groups, Indices, Keys, SpanKeys, find, in_document, keys_of
from .bits import before
from .grammar import LONGEST_NAME, PhraseGrammar, Spans
from .tag_list import AS_NAME, TagList
from .usage import PHRASE, UsageTable
from .vocabulary import word_lists
from .words import WordTraits

_OFTEN = 3
# Of each length, in one document. Each phrase costs about a kilobyte until it is ranked.
MOST_PHRASES = 50_000
# Of all lengths together. Only a long list of names or words has more.
MOST_USES = 2_000_000


class Candidates(NamedTuple):
    """Phrases, in the order of their documents."""

    key: Keys
    document: Indices
    usage: Bytes
    # The tokens of the use that shows best how the phrase is written.
    first: Indices
    last: Indices
    # `groups.starts` and `groups.sizes` index the uses, which are in text order within a phrase.
    groups: Groups
    uses: Spans
    is_short_form: Flags


def find_candidates(
    grammar: PhraseGrammar, usage: UsageTable, tag_list: TagList | None, max_words: int
) -> Candidates:
    words = grammar.words
    spans = _within_limit(grammar.spans(), words)
    if tag_list:
        spans = tag_list.added_to(spans, words)
    spans, keys, is_short_form = _keyed(grammar, spans, max_words)
    if tag_list:
        keys = tag_list.unified(keys)

    groups = Groups.by(in_document(words.document.take(spans.first), keys))
    uses, key = spans.only(groups.order), keys.take(groups.order.take(groups.starts))
    in_news = usage.look_up(key)
    is_kept = _has_evidence(grammar, groups, uses, in_news) | find(_named_days(), key)[1]
    if tag_list:
        is_kept |= tag_list.holds(key)

    order, sizes = groups.order[is_kept.repeat(groups.sizes)], groups.sizes[is_kept]
    groups = Groups(order, sizes.cumsum() - sizes, sizes)
    uses, is_short_form = spans.only(order), is_short_form.take(order)
    clearest = _clearest_uses(grammar, groups, uses, is_short_form)
    first, last = uses.first.take(clearest), uses.last.take(clearest)
    document = words.document.take(first)
    return Candidates(
        key[is_kept], document, in_news[is_kept], first, last, groups, uses, is_short_form
    )


def _within_limit(spans: Spans, words: WordTraits) -> Spans:
    """A document of many books' length keeps its most frequent phrases, and then its earliest."""
    long_documents = np.flatnonzero(words.sizes > MOST_PHRASES)
    if not len(long_documents):
        return spans
    is_kept = np.ones(len(spans.last), bool)
    bounds = spans.last.searchsorted(words.found.offsets)
    for start, end in zip(bounds[long_documents], bounds[long_documents + 1], strict=True):
        later_words = spans.last[start:end] - spans.first[start:end]
        is_kept[start:end], room = False, MOST_USES
        for length in range(LONGEST_NAME):
            uses = start + np.flatnonzero(later_words == length)
            keys = words.key_of(spans.first[uses], spans.last[uses])
            _, earliest, phrase, counts = np.unique(
                keys, return_index=True, return_inverse=True, return_counts=True
            )
            dropped = np.lexsort((earliest, -counts))[MOST_PHRASES:]
            kept = uses[~np.isin(phrase, dropped)][:room]
            is_kept[kept], room = True, room - len(kept)
    return spans.only(is_kept.nonzero()[0])


def _keyed(grammar: PhraseGrammar, spans: Spans, max_words: int) -> tuple[Spans, Keys, Flags]:
    """Gives a surname the key of its full name, and drops the likes of "Bakan Tekin" for it."""
    words, names = grammar.words, grammar.names
    keys = words.key_of(spans.first, spans.last)
    is_name, is_lone, in_person = words.at(
        spans.first, words.is_name, names.is_lone, names.in_person
    )
    is_single = spans.first == spans.last
    own_keys = keys + AS_NAME * (is_single & is_name)
    full_keys = names.short_forms(words, max_words)
    if not full_keys:
        return spans, own_keys, np.zeros(len(keys), bool)
    short, full = np.array(sorted(full_keys.items()), np.uint64).T
    places, is_short = find(short, in_document(words.document.take(spans.first), keys))
    is_short &= np.where(is_single, is_lone, in_person)
    is_taken = np.zeros(words.size, bool)
    is_taken[spans.first[is_short]] = is_taken[spans.last[is_short]] = True
    keep = (is_short | ~(is_taken.take(spans.first) | is_taken.take(spans.last))).nonzero()[0]
    keys = np.where(is_short, full.take(places), own_keys)
    return spans.only(keep), keys.take(keep), is_short.take(keep)


def _has_evidence(grammar: PhraseGrammar, groups: Groups, uses: Spans, in_news: Bytes) -> Flags:
    """A phrase is sound somewhere, or recurs, or is known from news, or is a much-repeated date."""
    words = grammar.words
    follows_day, is_name = words.at(uses.last, before(grammar.of_names.is_day), words.is_name)
    later_words = uses.last - uses.first
    # Twice in the same words is no evidence: articles repeat their headline and their summary.
    forms = words.found.form.take(uses.last)
    is_varied = forms != forms.take(groups.starts).repeat(groups.sizes)
    # A known name may sit inside a longer one, as Süper Lig does. A cut compound lacks its ending.
    may_be_known = (later_words > 0) & (uses.may_recur | is_name)
    kinds = [
        uses.is_sound,
        uses.may_recur,
        is_varied,
        may_be_known,
        follows_day & (later_words == 1),
    ]
    sound, recurring, varied, usable, dates = groups.tally(np.array(kinds))
    is_known = (usable > 0) & (in_news[:, PHRASE["sound"]] > 127)
    recurs = np.maximum(recurring + (varied > 0), dates) >= _OFTEN
    has_evidence: Flags = (sound > 0) | recurs | is_known
    return has_evidence


def _clearest_uses(
    grammar: PhraseGrammar, groups: Groups, uses: Spans, is_short_form: Flags
) -> Indices:
    """Prefer a full and whole use, then telling capitals, then the least ending to take off."""
    words = grammar.words
    has_ending = words.may_be_possessed | words.is_plural
    # The kuyu of "petrol kuyu sayısı" has lost its ending to the word after it.
    goes_on = grammar.joins & grammar.is_common & words.is_open & ~has_ending
    of_last = words.at(
        uses.last,
        ~(words.lemma.demonym | goes_on),
        ~(words.is_loud | words.is_upper & ~words.at_most[5]),
        ~has_ending,
        ~words.is_plural,
        words.has_apostrophe | ~words.has_case,
    )
    is_sure = words.at(uses.first, words.is_sure)[0]
    merit = np.packbits([~is_short_form, uses.may_recur, *of_last[:2], is_sure, *of_last[2:]], 0)[0]
    ranks = (merit.astype(np.int64) << 32) - np.arange(len(merit))
    best: Indices = -np.maximum.reduceat(ranks, groups.starts) & 0xFFFFFFFF
    return best


@cache
def _named_days() -> Keys:
    words = word_lists()["named_days"].replace(",", " ").split()
    days = np.arange(0, len(words), 2)
    return np.sort(SpanKeys(keys_of(words))(days, days + 1))
