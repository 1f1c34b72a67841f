"""Text that an encoding, an export or a PDF has damaged gives the terms of the sound text."""

import json
import random
import re
from pathlib import Path

import pytest

import turk_tfidf as tt

ROOT = Path(__file__).parents[2]
NEWS = [p.read_text(encoding="utf-8") for p in sorted(ROOT.glob("corpora/news/*/*.txt"))]
LOOSE_ACCENTS = {"ö": "¨o", "ü": "¨u", "Ö": "¨O", "Ü": "¨U", "ğ": "˘g", "ş": "¸s", "Ş": "¸S"}


def misread(encoding):
    return lambda text: text.encode().decode(encoding, "replace")


def broken_at_line_ends(text):
    chance = random.Random(len(text))
    cut = lambda word: f"{word[1]}-\r\n{word[2]}" if chance.random() < 0.3 else word[0]  # noqa: E731
    return re.sub(r"\b([a-zçğıöşü]{4})([a-zçğıöşü]{4,})\b", cut, text)


DAMAGE = {
    "UTF-8 as Windows-1252": (misread("cp1252"), 1),
    "UTF-8 as Windows-1254": (misread("cp1254"), 1),
    "UTF-8 as Latin-1": (misread("latin-1"), 1),
    "the same twice": (lambda text: misread("latin-1")(misread("latin-1")(text)), 1),
    "Windows-1254 as Windows-1252": (lambda text: text.encode("cp1254").decode("cp1252"), 1),
    "JSON's escapes": (lambda text: json.dumps(text)[1:-1], 1),
    "Python's escapes": (lambda text: repr(text.encode())[2:-1], 1),
    "a Macintosh font": (lambda text: text.translate(str.maketrans("ışğİŞĞ", "›ﬂ¤‹ﬁ⁄")), 1),
    "loose accents": (lambda text: text.translate(str.maketrans(LOOSE_ACCENTS)), 1),
    "line ends": (broken_at_line_ends, 1),
    # These lose letters for good, and a name's cannot always be found again.
    "saved as Windows-1252": (lambda text: text.encode("cp1252", "replace").decode("cp1252"), 0.98),
    "saved as ASCII": (lambda text: text.encode("ascii", "replace").decode(), 0.97),
    "Windows-1254 as UTF-8": (lambda text: text.encode("cp1254").decode("utf-8", "replace"), 0.97),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damaged_news_keeps_its_terms(name):
    damage, share = DAMAGE[name]
    kept = total = 0
    for text in NEWS:
        sound, found = set(tt.terms(text)), set(tt.terms(damage(text)))
        kept, total = kept + len(sound & found), total + len(sound)
    assert kept >= share * total


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("YaÄŸmur dÃ¼ÄŸÃ¼nÃ¼", ["YaÄŸmur", "dÃ¼ÄŸÃ¼nÃ¼"]),
        ("yeni öğren-\nci yurdu", ["yeni", "öğren-\nci", "yurdu"]),
        ("\\u00c7ocuk\\nokul", ["\\u00c7ocuk", "okul"]),
        ("?iir m? okudu? ö?renci", ["?iir", "m?", "okudu", "ö?renci"]),
    ],
)
def test_offsets_point_into_the_original(text, words):
    assert [token.text for token in tt.tokens(text)] == words


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Belediye ba?kany sa?lyk oca?yny a?ty", "belediye başkan sağlık ocak açmak"),
        ("T?rkiye?nin ba?kenti", "türkiye başkent"),
        ("satır_x000D_sonu", "satır son"),
        ("e-\nposta ve Türk-\nAmerikan", "e-posta türk amerikan"),
        # What only looks damaged
        ("Güzel mi?Bence güzel?", "güzel güzel"),
        ("Kapı açık?kapat", "kapı açık kapatmak"),
        ("Guðmundsson İTÜ’de konuştu", "guðmundsson itü konuşmak"),
        ("ﬁyat ve enﬂasyon", "fiyat enflasyon"),
        ("ön- arka kapı", "ön arka kapı"),
    ],
)
def test_terms(text, terms):
    assert tt.terms(text) == terms.split()


@pytest.mark.parametrize(
    "unit", ["a?", "?", "\ufffd", "Ã", "ý", "a-\n", "\\u00", "¨", "a\u0316\u0301"]
)
def test_long_runs_of_damage_end(unit):
    assert tt.terms(f"kitap ö?renci {unit * 50_000}")[:2] == ["kitap", "öğrenci"]
