"""Suffixes that people set off with a space, where the spelling asks for an apostrophe."""

from itertools import product

from . import layout

_HARMONIC = {"A": "ae", "I": "ıiuü", "D": "dt"}


def _spelled(templates: str) -> frozenset[str]:
    return frozenset(
        "".join(letters)
        for template in templates.split()
        for letters in product(*(_HARMONIC.get(letter, letter) for letter in template))
    )


# These are words elsewhere: un is flour, ye is "eat", ten is skin.
_ALSO_WORDS = _spelled("A I yA In tAn lA tir na nI sı si sü inci teki")
# No word is spelled like these: Trendyol dan, 2 li, 16 ncı.
_NEVER_WORDS = (
    _spelled(
        "dAn nIn yI lI lIk ncI ıncı uncu üncü DAki ndA ndAki ndAn lAr lArI lArIn lArA lArdA lArdAn "
        "ylA dır dir dür ydI sını sının sIndA sIndAn ın"
    )
    - _ALSO_WORDS
)


def kind_of(word: str) -> int:
    """Whether the word may be such a suffix."""
    if word in _NEVER_WORDS:
        return layout.SURE_SUFFIX
    return layout.SUFFIX_AFTER_NAME if word in _ALSO_WORDS else layout.NO_SUFFIX


def fits_name(name: str, suffix: str, following: str) -> bool:
    """Whether a suffix that is also a word could go on this name or number."""
    if suffix == "ya" and following.startswith((" da", " bu", " ne")):
        return False
    is_acronym = name.isupper() or (len(name) <= 4 and not set(name[1:]) & set("aeıioöuü"))
    if is_acronym or not name.isalpha():
        # The sound of a number or an acronym is not in its spelling.
        return suffix != "inci" or name[-1].isdigit()
    # A foreign name may end in a silent vowel: Vodafone un.
    ends_in_vowel = name[-1] in "aeıioöuüy"
    if suffix[0] in "yns":
        return ends_in_vowel
    return suffix != "inci" and name[-1] not in "aıoöuü"
