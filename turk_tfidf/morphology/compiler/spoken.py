"""Suffixes as people say and type them, as more edges of the grammar.

A shape is written as in a grammar book: A is a or e, and I is ı, i, u or ü, by vowel harmony; +y
appears only after a vowel. As in zeyrek, >d is d or t, and ~k and !ğ are the two ends of a suffix
that softens. A last - says that another suffix must follow.
"""

# A morpheme, its standard shape, and its spoken ones. Each goes wherever the standard one does.
SPOKEN_SHAPES = [
    # The present loses its r, and then the vowel of its person: geliyo, gelio, geliyom, diyosun.
    ("Prog1", "Iyor", "Iyo Io Iyr-"),
    ("Prog1", "yor", "yo o"),
    ("A1sg", "um", "m"),
    ("A2sg", "sun", "n sn"),
    ("A1pl", "uz", "z"),
    ("A2pl", "sunuz", "nuz"),
    # The future loses its first vowel or raises it: gelcek, gitçek, gelicek, olucağını.
    ("Fut", "+yAcA~k", "cA~k çA~k IcA~k +ycA~k"),
    ("Fut", "+yAcA!ğ", "cA!ğ IcA!ğ"),
    ("FutPart", "+yAcA!ğ", "cA!ğ IcA!ğ"),
    ("Fut", "yece~k", "ce~k yce~k"),
    # And its k before a person: gelecem, gelcez, edicen, gelmeycem, dicem.
    ("Fut", "+yAcA!ğ", "+yAcA- cA- çA- IcA- +ycA-"),
    ("Fut", "yAcA!ğ", "yAcA- ycA- cA-"),
    ("Fut", "yAcA~k", "ycA~k cA~k"),
    ("Fut", "yece!ğ", "yece- yce- ce-"),
    ("A2sg", "sIn", "n sn"),
    ("A2pl", "sInIz", "nIz"),
    # Wishes: bakıyım, gidem, gidek.
    ("Opt", "+yA", "I-"),
    ("A1sg", "yIm", "m"),
    ("A1pl", "lIm", "k"),
    # Vowels that hasty typing drops: aldm, ederm.
    ("Past", ">dI", ">d-"),
    ("Past", "dI", "d-"),
    ("A1sg", "Im", "m"),
    # A d that is written where it sounds as t, and a y that is not heard: etdim, dolapda, iyidi.
    ("Past", ">dI", "dI"),
    ("Loc", ">dA", "dA"),
    ("Abl", ">dAn", "dAn"),
    ("Past", "+y>dI", "dI"),
]

# Before the y of these, a verb's last a or e narrows as it does before -yor: anlıyan, olmıyacak.
NARROWING_MORPHEMES = "Fut FutPart PresPart Opt ByDoingSo Able Unable When"
# With the future, the y may go too: bekliycem, beklicem, yapmıcak.
NARROWED_FUTURES = "ycA~k cA~k ycA!ğ cA!ğ ycA- cA- yAcA-"

# The log probability of a spoken shape, beside its standard one.
SPOKEN_PRICE = -3.0
