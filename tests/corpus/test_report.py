import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pandas as pd
import pytest

import turk_tfidf as tt

MARKUP = '"><script>document.title="ran"</script><img src=x> $title'


class Page(HTMLParser):
    """Each start tag with its attributes, and the text that follows it."""

    def __init__(self, html):
        super().__init__()
        self.elements = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append([tag, dict(attrs), None])

    def handle_data(self, data):
        if self.elements and self.elements[-1][2] is None:
            self.elements[-1][2] = data

    def texts(self, wanted):
        return [text for tag, _, text in self.elements if tag == wanted]


@pytest.fixture
def report(texts, tmp_path):
    corpus = tt.Corpus(
        [*texts[:2], f"Kedi {MARKUP}"],
        ids=[1, 2, MARKUP],
        titles=[None, None, MARKUP],
        labels=["IŞIK", "IŞIK", MARKUP],
    )
    corpus.report(tmp_path / "rapor.html", title=MARKUP)
    return tmp_path / "rapor.html"


def test_users_text_stays_text(report):
    page = Page(report.read_text(encoding="utf-8"))
    assert page.texts("h1") == page.texts("title") == page.texts("b")[2:] == [MARKUP]
    assert len(page.texts("script")) == 1
    assert not any({"src", "href"} & attributes.keys() for _, attributes, _ in page.elements)


def test_the_page_has_terms_groups_and_marked_keywords(news, texts, tmp_path):
    news.report(tmp_path / "r.html", max_documents=6)
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    page = Page(html)
    assert page.texts("th")[:20] == news.top_terms(top=20).term.tolist()
    assert page.texts("th")[40:] == news.compare().term.tolist()
    assert len(page.texts("details")) == 6
    assert "6 of 36" in html
    start, end = tt.extract_keywords(texts[0])[0].spans[0]
    assert any(texts[0][start:end].split()[-1] in mark for mark in page.texts("mark"))
    shown = re.search(r"</summary><p>(.*?)</p>", html, re.DOTALL)[1]
    assert Page(f"<p>{re.sub('</?mark>', '', shown)}</p>").texts("p") == [texts[0]]


def test_the_page_in_a_browser(report, tmp_path):
    browser = shutil.which("chromium")
    if not browser and os.environ.get("TURK_TFIDF_REQUIRE_BROWSER") != "1":
        pytest.skip("Chromium is not installed")
    assert browser, "TURK_TFIDF_REQUIRE_BROWSER is set, but chromium is not on PATH"
    # As if the reader had typed a word, in capitals and without Turkish letters.
    html = report.read_text(encoding="utf-8")
    report.write_text(html.replace('id="words"', 'id="words" value="VOLTAS"'), encoding="utf-8")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --dump-dom"
    )
    # Chromium refuses to start its sandbox as root, as in a container.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags.split(), *as_root, f"--user-data-dir={tmp_path / 'profile'}"]
    run = subprocess.run([*command, report.as_uri()], capture_output=True, timeout=120, check=True)
    page = Page(run.stdout.decode())
    assert page.texts("title") == [MARKUP]
    assert page.texts("output") == ["1 shown"]
    hidden = ["hidden" in attributes for tag, attributes, _ in page.elements if tag == "details"]
    assert hidden == [False, True, True]


@pytest.mark.filterwarnings("error:Glyph")
def test_bar_charts_draw_turkish_letters_and_no_formulas(tmp_path):
    terms = ["çğıöşü ÇĞİÖŞÜâ", r"$\x$", "film"]
    table = pd.DataFrame({"group": ["İ", "İ", r"$\y$"], "term": terms, "score": [1, 2, 3]})
    first, second = tt.bar_chart(table, tmp_path / "a.PNG", title=r"$\z$").axes
    assert [label.get_text() for label in first.get_yticklabels()] == terms[1::-1]
    assert [bar.get_width() for bar in first.patches] == [2, 1]
    assert second.get_yticklabels()[0].get_text() == "f\u200cilm"
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_word_cloud_is_repeatable_and_tells_turkish_letters_apart():
    def pixels(term):
        figure = tt.word_cloud(pd.DataFrame({"term": [term], "count": [1]}))
        return figure.axes[0].images[0].get_array().tobytes()

    # A font without these letters would draw the same box for each.
    assert pixels("ş") == pixels("ş") != pixels("ğ")


def test_pictures_name_what_they_need(small, tmp_path):
    with pytest.raises(tt.InputError, match="top_terms"):
        tt.bar_chart(small.search("kedi"))
    with pytest.raises(tt.InputError, match=r"\.png"):
        tt.bar_chart(small.frequencies(), tmp_path / "a.txt")
    with pytest.raises(tt.InputError, match="above 0"):
        tt.word_cloud(tt.Corpus(["elma", "elma"]).top_terms())
