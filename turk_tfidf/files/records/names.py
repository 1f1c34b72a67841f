"""What people call their columns."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Names are compared as `plain` leaves them. An earlier name wins over a later one.
IDS = (
    *("id", "docid", "documentid", "haberid", "haberno", "belgeid", "belgeno", "kimlik"),
    *("kayitno", "no", "numara", "sirano", "sira"),
)
TITLES = ("title", "baslik", "haberbasligi", "haberbaslik", "basligi", "headline", "manset")
LABELS = (
    *("label", "etiket", "category", "kategori", "haberkategorisi", "sinif", "class", "topic"),
    *("sentiment", "duygu", "duygudurumu", "emotion", "polarity", "kutup", "durum"),
    *("labels", "etiketi", "kategorisi", "sinifi"),
)
_TEXT = re.compile(
    r"(haber|tam|full|raw|ham|article|news|body|content)?(text|metin|icerik|content|body)(s|ler|html)?"
    r"|\w{0,16}(metni|icerigi)|context"
)
# These name the text in one table and a remark beside it in another, so the cells decide.
_MAYBE_TEXT = re.compile(
    r"(musteri|kullanici|urun|user|customer|clean|temiz)?"
    r"(haber|yorum|tweet|tivit|yazi|makale|mesaj|cumle|belge|dokuman|paragraf|ozet|aciklama|govde"
    r"|gorus|sikayet|elestiri|paylasim|ileti|soru|cevap|yanit|veri|kelime|sozcuk|siir|detay"
    r"|entry|article|review|comment|message|sentence|document|abstract|summary|description|post"
    r"|paragraph|passage|question|answer|feedback|data|word)"
    r"(s|l[ae]r[i]?|s?[iu]|[iu]?n[iu]z|text|body|content)?"
)
# These say who, when or where. Their cells may have several words, but are never the text.
_DETAIL = re.compile(
    r"(ad|adi|isim|soyad|soyadi|adsoyad|adisoyadi|(first|last|user|full|screen)?name"
    r"|(kullanici|musteri|urun|firma|dosya|film|kitap)(adi|ismi)?|product(name)?|marka|yazar"
    r"|\w{0,12}(tarih|tarihi|date)|zaman|zamandamgasi|time|timestamp|createdat|saat|yil|year"
    r"|url|link|kaynak|source|adres|address|sehir|il|location|eposta|email"
    r"|puan|rating|score|skor|yildiz|stars?|konu|tur|tip|type|target|index|unnamed\d*)"
)
# Under these stands someone's biography, which is prose but not the record's.
_PERSON = re.compile(r"(user|author|owner)s?(description|bio|location|\w*name)?")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A header without case, accents, spaces or punctuation: "Haber İÇERİĞİ" is "habericerigi"."""
    letters = unicodedata.normalize("NFKD", name).lower().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


def names_a_text(name: str, chosen: str | None = None) -> bool:
    return plain(name) == plain(chosen) if chosen else bool(_TEXT.fullmatch(plain(name)))


def may_name_a_text(name: str) -> bool:
    return bool(_MAYBE_TEXT.fullmatch(plain(name)))


def names_a_detail(name: str) -> bool:
    return bool(_DETAIL.fullmatch(plain(name))) or names_a_person(name)


def names_a_person(name: str) -> bool:
    return bool(_PERSON.fullmatch(plain(name)))


def is_familiar(name: str) -> bool:
    usual = plain(name) in (*IDS, *TITLES, *LABELS)
    return usual or names_a_text(name) or may_name_a_text(name) or names_a_detail(name)


def find_column(
    names: Iterable[str], chosen: str | None, usual: tuple[str, ...] = ()
) -> str | None:
    """The one that the user chose, where "" is none, or else the one with a usual name."""
    names = list(names)
    if chosen == "":
        return None
    if chosen in names:
        return chosen
    by_key = {plain(name): name for name in reversed(names)}
    return next((by_key[k] for k in ([plain(chosen)] if chosen else usual) if k in by_key), None)


def quoted(names: Iterable[str]) -> str:
    shown = [f'"{name[:60]}"' for name in names]
    return ", ".join(shown[:30]) + (", ..." if len(shown) > 30 else "")
