"""`token_pattern` as scikit-learn means it: each match in the lower-cased text is one token."""

import re

from ..analysis.analyzer import Analyzer
from ..errors import InputError


def checked(pattern: str) -> re.Pattern[str]:
    try:
        compiled = re.compile(pattern)
    except re.error as error:
        raise InputError(f"token_pattern={pattern!r} is no regular expression: {error}.") from None
    if compiled.groups > 1:
        raise InputError("token_pattern has more than one capturing group. Write others as (?:).")
    return compiled


def terms_of(text: str, pattern: re.Pattern[str], analyzer: Analyzer, lowercase: bool) -> list[str]:
    """A match that is a word gives that word's term, and any other stays as it is."""
    # Unlike `casefold`, this keeps every offset.
    searched = text.replace("İ", "i").replace("I", "ı").lower() if lowercase else text
    words = {token.start: token for token in analyzer.tokens(text)}
    terms, end_of_word = [], 0
    for match in pattern.finditer(searched):
        start, end = match.span(pattern.groups)
        if start == end or end <= end_of_word:  # nothing, or the suffix after an apostrophe
            continue
        word = words.get(start)
        if word and (end == word.end or (end < word.end and text[end] in "'’")):
            terms += [] if word.is_stop else [word.lemma]
            end_of_word = word.end
        else:
            terms.append(searched[start:end])
    return terms
