"""A reading's features, by the names of Universal Dependencies."""

from . import tags
from .reading import Reading

_OF_MORPHEME = {
    "A1sg": "Number=Sing Person=1", "A2sg": "Number=Sing Person=2", "A3sg": "Number=Sing Person=3",
    "A1pl": "Number=Plur Person=1", "A2pl": "Number=Plur Person=2", "A3pl": "Number=Plur Person=3",
    "P1sg": "Number[psor]=Sing Person[psor]=1", "P1pl": "Number[psor]=Plur Person[psor]=1",
    "P2sg": "Number[psor]=Sing Person[psor]=2", "P2pl": "Number[psor]=Plur Person[psor]=2",
    "P3sg": "Number[psor]=Sing Person[psor]=3", "P3pl": "Number[psor]=Plur Person[psor]=3",
    "Nom": "Case=Nom", "Acc": "Case=Acc", "Dat": "Case=Dat", "Loc": "Case=Loc", "Abl": "Case=Abl",
    "Gen": "Case=Gen", "Ins": "Case=Ins", "Equ": "Case=Equ",
    "Pres": "Tense=Pres", "Past": "Tense=Past Evident=Fh", "Narr": "Tense=Past Evident=Nfh",
    "Fut": "Tense=Fut", "Aor": "Tense=Pres Aspect=Hab",
    "Prog1": "Tense=Pres Aspect=Prog", "Prog2": "Tense=Pres Aspect=Prog",
    "Imp": "Mood=Imp", "Opt": "Mood=Opt", "Cond": "Mood=Cnd", "Desr": "Mood=Des",
    "Neces": "Mood=Nec", "Able": "Mood=Pot", "Unable": "Mood=Pot",
    "WithoutBeingAbleToHaveDoneSo": "Mood=Pot",
    "Pass": "Voice=Pass", "Caus": "Voice=Cau", "Recip": "Voice=Rcp", "Reflex": "Voice=Rfl",
    "PresPart": "Tense=Pres", "PastPart": "Tense=Past", "FutPart": "Tense=Fut",
    "NarrPart": "Tense=Past Evident=Nfh", "AorPart": "Tense=Pres Aspect=Hab",
}  # fmt: skip
_VERB_FORMS = {
    tags.FINITE: "Fin", tags.COMMAND: "Fin", tags.PARTICIPLE: "Part", tags.CLAUSE: "Part",
    tags.VERBAL_NOUN: "Vnoun", tags.INFINITIVE: "Vnoun", tags.CONVERB: "Conv",
}  # fmt: skip


def features_of(reading: Reading) -> dict[str, str]:
    """In the order of their names. What a word is derived from leaves none: satıcı is no verb."""
    features: dict[str, str] = {}
    for suffix in reading.suffixes:
        for morpheme in suffix.morphemes:
            if morpheme in tags.WORD_MAKING:
                features.clear()
            _add(features, morpheme)
    if reading.is_negative or reading.lemma == "değil":
        features["Polarity"] = "Neg"
    if reading.pos == tags.VERB:
        features.setdefault("Polarity", "Pos")
        if reading.verb_form != tags.NO_VERB_FORM:
            features["VerbForm"] = _VERB_FORMS[reading.verb_form]
        if reading.verb_form == tags.FINITE:
            features.setdefault("Mood", "Ind")
    elif reading.pos in (tags.NOUN, tags.PROPN):
        features = {"Case": "Nom", "Number": "Sing", "Person": "3"} | features
    return dict(sorted(features.items()))


def _add(features: dict[str, str], morpheme: str) -> None:
    new = dict(pair.split("=") for pair in _OF_MORPHEME.get(morpheme, "").split())
    if new.get("Tense") == features.get("Tense") == "Past" and "Past" in morpheme:
        new = {"Tense": "Pqp"}  # gelmişti
    if new.get("Voice") == "Pass" and features.get("Voice") == "Cau":
        new = {"Voice": "CauPass"}
    # An unwritten third person does not undo a plural: evlerdi.
    if morpheme == "A3sg" and features.get("Number") == "Plur":
        return
    features.update(new)
