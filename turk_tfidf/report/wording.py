"""What the report says, in each of its languages."""

from typing import Literal, get_args

from ..errors import check_choice

Language = Literal["en", "tr"]

_TURKISH = {
    "Corpus report": "Derlem raporu",
    "{} documents · {} terms, {} of them distinct": "{} belge · {} terim, {} farklı terim",
    "Top terms": "Öne çıkan terimler",
    "Highest TF-IDF": "En yüksek TF-IDF",
    "sum over documents": "belgelerdeki toplam",
    "Most frequent": "En sık geçenler",
    "count": "kullanım sayısı",
    "Names": "Adlar",
    "The number of documents that name each.": "Her adın geçtiği belge sayısı.",
    "People": "Kişiler",
    "Places": "Yerler",
    "Organizations": "Kurumlar",
    "Trends": "Eğilimler",
    "The terms that vary most over time, as a share of each period's documents.": (
        "Zaman içinde en çok değişen terimler ve her dönemde geçtikleri belgelerin oranı."
    ),
    "Undated, or outside these periods: {} documents.": (
        "Tarihsiz ya da bu dönemlerin dışında: {} belge."
    ),
    "All documents": "Bütün belgeler",
    "highest: {}": "en yüksek: {}",
    "Rising in {}": "{} döneminde yükselenler",
    "log-odds against earlier periods": "önceki dönemlere göre log-odds",
    "Groups": "Gruplar",
    "The terms that set each group apart, by weighted log-odds.": (
        "Her grubu ötekilerden ayıran terimler, ağırlıklı log-odds puanına göre."
    ),
    "The {0} largest of {1}.": "{1} grubun en büyük {0} tanesi.",
    "{} documents": "{} belge",
    "Documents": "Belgeler",
    "Open one to read it with its keywords marked.": (
        "Anahtar sözcükleri işaretlenmiş metni okumak için belgeyi açın."
    ),
    "An evenly spread sample: {0} of {1}.": "Eşit aralıklı örneklem: {1} belgeden {0} tanesi.",
    "Filter by words": "Sözcüğe göre süz",
    "Group": "Grup",
    "All groups": "Bütün gruplar",
    "shown": "belge gösteriliyor",
}
_TURKISH_MARKS = str.maketrans(",.", ".,")


class Wording:
    """Called with an English sentence and the values of its gaps."""

    def __init__(self, language: Language) -> None:
        check_choice("language", language, get_args(Language))
        self.language = language

    def __call__(self, english: str, *values: object) -> str:
        sentence = _TURKISH[english] if self.language == "tr" else english
        return sentence.format(*(self.number(v) if isinstance(v, int) else v for v in values))

    def number(self, value: float) -> str:
        """Counts are whole numbers, and scores floats."""
        text = f"{value:,.{0 if isinstance(value, int) else 2}f}"
        return text.translate(_TURKISH_MARKS) if self.language == "tr" else text

    def percent(self, share: float) -> str:
        number = f"{100 * share:.{1 if share < 0.1 else 0}f}"
        return f"%{number.translate(_TURKISH_MARKS)}" if self.language == "tr" else f"{number}%"
