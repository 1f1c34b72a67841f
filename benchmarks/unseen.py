"""Texts that no table or weight of the lemmatizer has seen."""

import re

from training.sources import OPINIONS, held_out_texts, read_records, text_of

_SENTENCES_OF_AN_ARTICLE = 15


def _untokenized(data, name):
    sentences = [
        re.sub(r" (?=['.,;:!?)])|(?<=\() ", "", " ".join(record["tokens"]))
        for record in read_records(data, name)
    ]
    starts = range(0, len(sentences), _SENTENCES_OF_AN_ARTICLE)
    return [" ".join(sentences[at : at + _SENTENCES_OF_AN_ARTICLE]) for at in starts]


def _whole(data, *names):
    return [text_of(record) for name in names for record in read_records(data, name)]


def articles(data):
    """Recent news."""
    return held_out_texts(data, "recent") + _whole(data, "keywords/aa")


def opinions(data):
    """Reviews and tweets."""
    return held_out_texts(data, *OPINIONS)


def prose(data):
    """All the edited text that there is: those articles, older news, posts and abstracts."""
    older = _untokenized(data, "names/milliyet") + _untokenized(data, "names/wiki")
    return articles(data) + older + _whole(data, "keywords/blog", "keywords/abstracts")
