"""What a reading says of its word, packed into one integer so that arrays can hold it."""

# Universal Dependencies tags, in the lowest four bits.
POS_NAMES = (
    "NOUN", "PROPN", "ADJ", "ADV", "VERB", "PRON", "DET", "NUM",
    "ADP", "CCONJ", "SCONJ", "PART", "AUX", "INTJ", "PUNCT", "X",
)  # fmt: skip
NOUN, PROPN, ADJ, ADV, VERB, PRON, DET, NUM, ADP, CCONJ, SCONJ, PART, AUX, INTJ, PUNCT, X = range(
    16
)
POS = 0xF

# A noun with a copula (evdeydi) is FINITE too. COMMAND is the imperative and the optative.
# PARTICIPLE is gelen and gelmiş; CLAUSE is geldiği and geleceği; VERBAL_NOUN is gelme and geliş.
FINITE, COMMAND, PARTICIPLE, CLAUSE, VERBAL_NOUN, INFINITIVE, CONVERB = range(
    1 << 4, 8 << 4, 1 << 4
)
VERB_FORM = 7 << 4

# The nominative is no bit at all.
DATIVE, ACCUSATIVE, ABLATIVE, LOCATIVE, INSTRUMENTAL, GENITIVE, EQUATIVE = range(
    1 << 7, 8 << 7, 1 << 7
)
CASE = 7 << 7

THIRD_PERSON_POSSESSIVE = 1 << 10
OTHER_POSSESSIVE = 2 << 10
POSSESSIVE = 3 << 10
PLURAL = 1 << 12
RELATIVE = 1 << 13  # evdeki
INFLECTION = VERB_FORM | CASE | POSSESSIVE | PLURAL | RELATIVE

GUESSED = 1 << 14  # the lemma is in no dictionary
REPAIRED = 1 << 15  # Turkish letters were put back

# How a word is written.
LOWER, CAPITALIZED, UPPER = range(3)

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
        CONVERB: "AsIf While When SinceDoingSo AsLongAs ByDoingSo Adamantly AfterDoingSo "
        "WithoutHavingDoneSo WithoutBeingAbleToHaveDoneSo",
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
}
# For each morpheme, the bits of a tag that it keeps and the bits that it sets.
_EFFECTS = {
    **{
        morpheme: (~field, value)
        for field, values in _FIELDS.items()
        for value, morphemes in values.items()
        for morpheme in morphemes.split()
    },
    **{morpheme: (~(POS | INFLECTION), pos) for morpheme, pos in WORD_MAKING.items()},
    "Rel": (~(CASE | PLURAL), RELATIVE),
}


def effect(morphemes: list[str]) -> tuple[int, int]:
    """The masks `(keep, put)` such that the morphemes turn `tag` into `tag & keep | put`."""
    keep, put = -1, 0
    for morpheme in morphemes:
        also_keep, also_put = _EFFECTS.get(morpheme, (-1, 0))
        keep, put = keep & also_keep, put & also_keep | also_put
    return keep & 0xFFFF, put
