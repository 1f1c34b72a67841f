"""The grammatical categories of a reading, and which morphemes set them.

The values of different categories share no bits, so that a table can hold a reading's all in one
number: its *tag*. Rules use the named fields of a `Reading` instead.
"""

# Universal Dependencies parts of speech.
POS_NAMES = (
    "NOUN", "PROPN", "ADJ", "ADV", "VERB", "PRON", "DET", "NUM",
    "ADP", "CCONJ", "SCONJ", "PART", "AUX", "INTJ", "PUNCT", "X",
)  # fmt: skip
NOUN, PROPN, ADJ, ADV, VERB, PRON, DET, NUM = range(8)
ADP, CCONJ, SCONJ, PART, AUX, INTJ, PUNCT, X = range(8, 16)
POS = 0xF

# A noun with a copula (evdeydi) is FINITE too. COMMAND is the imperative and the optative.
# PARTICIPLE is gelen and gelmiş; CLAUSE is geldiği and geleceği; VERBAL_NOUN is gelme and geliş.
NO_VERB_FORM, FINITE, COMMAND, PARTICIPLE = range(0, 0x40, 0x10)
CLAUSE, VERBAL_NOUN, INFINITIVE, CONVERB = range(0x40, 0x80, 0x10)
VERB_FORM = 0x70

NOMINATIVE, DATIVE, ACCUSATIVE, ABLATIVE = range(0, 0x200, 0x80)
LOCATIVE, INSTRUMENTAL, GENITIVE, EQUATIVE = range(0x200, 0x400, 0x80)
CASE = 0x380

NO_POSSESSIVE, THIRD_PERSON_POSSESSIVE, OTHER_POSSESSIVE = range(0, 0xC00, 0x400)
POSSESSIVE = 0xC00
PLURAL = 0x1000
RELATIVE = 0x2000  # evdeki
INFLECTION = VERB_FORM | CASE | POSSESSIVE | PLURAL | RELATIVE

GUESSED = 0x4000  # the lemma is in no dictionary
NEGATIVE = 0x8000  # gelmedi, gelemez, gelmeden

# How a token is written. A word's casing is one of the first three.
LOWER, CAPITALIZED, UPPER = range(3)
LOWER_WITH_APOSTROPHE, CAPITALIZED_WITH_APOSTROPHE, UPPER_WITH_APOSTROPHE = range(3, 6)
NUMBER_SHAPE, MARK_SHAPE, SENTENCE_END_SHAPE, BLANK_SHAPE = range(6, 10)

# Derivations that make a word of its own, with that word's part of speech.
WORD_MAKING = {
    "Ness": NOUN, "Agt": NOUN, "Dim": NOUN, "NotState": NOUN,
    "With": ADJ, "Without": ADJ, "Related": ADJ, "JustLike": ADJ, "Ly": ADV,
    "Become": VERB, "Acquire": VERB, "Caus": VERB,
}  # fmt: skip

_FIELDS = {
    VERB_FORM: {
        FINITE: "Pres Past Narr Cond Prog1 Prog2 Aor Fut Desr Neces Cop",
        COMMAND: "Imp Opt",
        PARTICIPLE: "PresPart NarrPart AorPart FeelLike",
        CLAUSE: "PastPart FutPart",
        VERBAL_NOUN: "Inf2 Inf3 ActOf",
        INFINITIVE: "Inf1",
        CONVERB: "AsIf While When SinceDoingSo AsLongAs ByDoingSo Adamantly AfterDoingSo",
    },
    CASE: {
        DATIVE: "Dat",
        ACCUSATIVE: "Acc",
        ABLATIVE: "Abl",
        LOCATIVE: "Loc",
        INSTRUMENTAL: "Ins",
        GENITIVE: "Gen",
        EQUATIVE: "Equ",
    },
    POSSESSIVE: {THIRD_PERSON_POSSESSIVE: "P3sg P3pl", OTHER_POSSESSIVE: "P1sg P2sg P1pl P2pl"},
    PLURAL: {PLURAL: "A3pl"},
    NEGATIVE: {NEGATIVE: "Neg Unable"},
}
# For each morpheme, the bits of a tag that it keeps and the bits that it sets.
_EFFECTS = {
    **{
        morpheme: (~field, value)
        for field, values in _FIELDS.items()
        for value, morphemes in values.items()
        for morpheme in morphemes.split()
    },
    **{morpheme: (~(POS | INFLECTION | NEGATIVE), pos) for morpheme, pos in WORD_MAKING.items()},
    "WithoutHavingDoneSo": (~VERB_FORM, CONVERB | NEGATIVE),
    "WithoutBeingAbleToHaveDoneSo": (~VERB_FORM, CONVERB | NEGATIVE),
    "Rel": (~(CASE | PLURAL), RELATIVE),
}


def effect(morphemes: list[str]) -> tuple[int, int]:
    """The masks `(keep, put)` such that the morphemes turn `tag` into `tag & keep | put`."""
    keep, put = -1, 0
    for morpheme in morphemes:
        also_keep, also_put = _EFFECTS.get(morpheme, (-1, 0))
        keep, put = keep & also_keep, put & also_keep | also_put
    return keep & 0xFFFFFFFF, put
