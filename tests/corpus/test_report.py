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
    assert page.texts("th")[-60:] == news.compare().term.tolist()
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


def test_the_turkish_page_has_names_and_trends(tmp_path):
    texts = ["Başkan Ahmet Yılmaz dün Ankara'da konuştu.", "Merkez Bankası faizi artırdı."] * 600
    corpus = tt.Corpus(texts, columns={"Tarih": ["15.01.2021", "15.03.2024"] * 600})
    corpus.report(tmp_path / "r.html", language="tr", max_documents=2)
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert page.texts("h2") == ["Öne çıkan terimler", "Adlar", "Eğilimler", "Belgeler"]
    assert page.texts("h3")[2:5] == ["Kişiler ", "Yerler ", "Kurumlar "]
    assert {"Ahmet Yılmaz", "Ankara", "Merkez Bankası"} <= set(page.texts("th"))
    assert page.texts("p")[0].startswith("1.200 belge")
    columns = [attributes["title"] for tag, attributes, _ in page.elements if tag == "i"]
    assert columns[:2] == ["2021-01: 600", "2021-02: 0"]


def test_dates_that_nobody_asked_for_do_not_stop_the_report(tmp_path, caplog):
    tt.Corpus(["kedi", "elma"], columns={"tarih": ["dün", "bugün"]}).report(tmp_path / "r.html")
    assert "Trends" not in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "'dün'" in caplog.text


def test_the_page_shows_no_absolute_path(tmp_path):
    (folder := tmp_path / "gizli").mkdir()
    for name in "ab":
        (folder / f"{name}.txt").write_text("Kedi masada uyudu.", encoding="utf-8")
    corpus = tt.Corpus.read([folder / "a.txt", folder / "b.txt"])
    corpus.add(["elma"] * 3, ids=[r"C:\gizli\c.csv:3", r"\\gizli\pay\d.txt", "spor/e.txt"])
    corpus.report(tmp_path / "r.html", by="id")
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "gizli" not in html
    assert all(f">{name} " in html for name in ("a.txt", "c.csv:3", "d.txt", "spor/e.txt"))


def test_groups_share_a_scale_and_are_never_merged():
    table = pd.DataFrame({"group": ["a", "b"], "term": ["kedi", "kedi"], "score": [1, 50]})
    first, second = tt.bar_chart(table).axes
    assert first.get_xlim() == second.get_xlim()
    assert [(axes.get_title(), len(axes.images)) for axes in tt.word_cloud(table).axes] == [
        ("a", 1),
        ("b", 1),
    ]


def test_a_line_for_each_term_of_a_trend(tmp_path):
    corpus = tt.Corpus(["kedi", "elma", "kedi $x$"], columns={"date": [2021, 2021, 2023]})
    table = corpus.trend(["kedi", "$x$"], period="year")
    (axes,) = tt.line_chart(table, tmp_path / "a.png", value="count").axes
    assert [line.get_ydata().tolist() for line in axes.lines] == [[1, 0, 1], [0, 0, 1]]
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["kedi", "$x$"]
    with pytest.raises(tt.InputError, match="trend"):
        tt.line_chart(corpus.frequencies())


def test_a_stray_date_does_not_squeeze_the_trends(tmp_path):
    days = ["2024-03-01", "2024-03-05"] * 100 + ["1924-03-01"]
    tt.Corpus(["kedi", "elma"] * 100 + ["masa"], columns={"tarih": days}).report(
        tmp_path / "r.html"
    )
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<small>2024-03-01</small><small>2024-03-05</small>" in html
    assert "outside these periods: 1 " in html
