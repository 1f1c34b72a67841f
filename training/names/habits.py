"""Count how unlabelled news writes each capitalized word, and what part it takes in names."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from turk_tfidf.morphology import tags
from turk_tfidf.names import EntityFinder
from turk_tfidf.names.tables import KeyedTable
from turk_tfidf.names.tagger import LABELS

COLUMNS = ("familiarity", "capitals", "role", "certainty", "takes_apostrophe", "is_usually_upper")
_FEWEST_DOCUMENTS = 2


def count_habits(finder: EntityFinder, documents: Iterable[tuple[str, int]]) -> KeyedTable:
    """Each document comes with its weight. The roles are those that `finder` gives."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    in_lower_case: Counter[int] = Counter()
    for text, weight in documents:
        article = finder.article(text)
        roles = {}
        for thing in finder.names(article):
            for mention in thing.mentions:
                first, last = mention.first, mention.last
                for at in range(first, last + 1):
                    place = {first: "first", last: "last"}.get(at, "inner")
                    # A surname is the same word with its given name and without.
                    if first == last:
                        place = "last" if thing.kind == "person" else "only"
                    roles[at] = f"{thing.kind} {place}"
        seen, lower = set(), set()
        for at, token in enumerate(article.tokens):
            word = token.word
            if not word.has_capital:
                lower.add(word.key)
            elif not (token.is_shouted or token.is_titled):
                seen.add((word.key, "documents"))
                if word.has_apostrophe:
                    seen.add((word.key, "apostrophe"))
                if not token.opens_sentence:
                    seen.add((word.key, "upper" if word.casing == tags.UPPER else "capitalized"))
                if at in roles or not token.opens_sentence:
                    seen.add((word.key, roles.get(at, "outside")))
        for key, habit in seen:
            counts[key][habit] += weight
        in_lower_case.update(dict.fromkeys(lower, weight))
    keys = [key for key, own in counts.items() if own["documents"] >= _FEWEST_DOCUMENTS]
    rows = [_row(counts[key], in_lower_case[key]) for key in keys]
    return KeyedTable.of(keys, {name: [row[name] for row in rows] for name in COLUMNS})


def _row(counts: Counter[str], in_lower_case: int) -> dict[str, float]:
    capitalized = counts["upper"] + counts["capitalized"]
    role = max(LABELS, key=counts.__getitem__)
    # Cengiz Holding'de shows that Holding is whole. One slip, as in Bakanlığı'nı'n, does not.
    takes_apostrophe = counts["apostrophe"] > counts["documents"] / 30
    return {
        "familiarity": math.log(counts["documents"], 3) + 0.5,
        "capitals": 1 + 9 * (capitalized + 0.25) / (capitalized + in_lower_case + 0.5),
        "role": LABELS.index(role) + 1,
        "certainty": 10 * counts[role] / (sum(counts[label] for label in LABELS) + 0.5),
        "takes_apostrophe": takes_apostrophe,
        "is_usually_upper": counts["upper"] > counts["capitalized"],
    }
