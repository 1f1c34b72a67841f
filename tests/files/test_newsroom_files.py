"""Feeds, saved pages, Word files, PDFs and subtitles."""

import io
import quopri
import socket
import sys
import zipfile

import pytest

from turk_tfidf import InputError, read_documents

STORY = [
    "Konya Ovası'nda süren kuraklık, barajlardaki suyu son on yılın en düşük düzeyine indirdi.",
    "Çiftçiler sulama için yeni kuyular açılmasını istiyor, uzmanlar ise damla sulamayı öneriyor.",
    "Belediye, yaz sonuna kadar parkların haftada yalnızca iki gün sulanacağını açıkladı.",
]
PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
TITLE, LINK = "Barajlarda su azaldı", "https://gazete.example/baraj"
ATOM = f"""<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Gazete</title>
<entry><title type="html">{TITLE}</title><link rel="edit" href="x"/><link href="{LINK}"/>
<published>2026-08-03T09:00:00+03:00</published><summary>Özet.</summary><category term="Çevre"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{PARAGRAPHS}</div></content>
</entry></feed>"""
WORDPRESS = f"""\n<?xml version="1.0" encoding="UTF-8"?><!-- generator="WordPress" -->
<rss xmlns:content="urn:content" xmlns:excerpt="urn:excerpt" xmlns:wp="urn:wp"><channel>
<item><title>logo</title><wp:post_type>attachment</wp:post_type></item>
<item><title>{TITLE}</title><link>{LINK}</link><pubDate>Mon, 03 Aug 2026 09:00:00 +0300</pubDate>
<excerpt:encoded>Özet.</excerpt:encoded><wp:post_type><![CDATA[post]]></wp:post_type>
<content:encoded><![CDATA[<!-- wp:paragraph -->[gallery ids="4"]{PARAGRAPHS}]]></content:encoded>
<category domain="post_tag">su</category><category domain="category">Çevre</category>
<wp:comment><wp:comment_content>İlk yorum benden</wp:comment_content></wp:comment>
</item></channel></rss>"""
PAGE = f"""<!DOCTYPE html><html><head><title>{TITLE} - Örnek Gazete</title>
<link rel="canonical" href="{LINK}"><script>var reklam = 1;</script>
<meta property="article:published_time" content="2026-08-03T09:00:00+03:00"></head><body>
<div class="menu"><ul><li><a href="/">Anasayfa</a><li><a href="/m">Magazin</a></ul></div>
<div class="haber"><h1>{TITLE}</h1>{PARAGRAPHS}</div>
<footer><p>Tüm hakları saklıdır. Çerez politikası için tıklayın.</p></footer></body></html>"""
SRT = """1\n00:00:01,000 --> 00:00:03,000\n<i>Vapur kaçta</i>\n{\\an8}kalkıyor?\n
2\n00:00:04,000 --> 00:00:06,000\n1915\n\n3\n00:00:07,000 --> 00:00:08,000\nBiletleri aldım.\n"""
VTT = """WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n
giriş\n00:01.000 --> 00:03.000 align:start\n<v Ayşe>Vapur kaçta\nkalkıyor?\n\nNOTE çeviri notu\n
00:04.000 --> 00:06.000\n1915\n\nson\n00:07.000 --> 00:08.000\nBiletleri&#32;aldım.\n"""


def docx(body, prologue="", **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        for name, xml in {"document": body, **parts}.items():
            archive.writestr(f"word/{name}.xml", f'{prologue}<d xmlns="urn:w">{xml}</d>')
    return data.getvalue()


def pdf(*pages):
    """Each page is its lines, or None for a picture."""
    letters = "/Differences[208/Gbreve 221/Idotaccent/Scedilla 240/gbreve 253/dotlessi/scedilla]"
    font = f"/Subtype/Type1/BaseFont/Helvetica/Encoding<</BaseEncoding/WinAnsiEncoding{letters}>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        drawn = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        if lines is not None:
            drawn = "BT /F 10 Tf 12 TL 20 800 Td " + "".join(f"({x}) Tj T* " for x in lines) + "ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 840]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F<</Type/Font{font}>>>>>>>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode("cp1254")


SAMPLES = {
    "a.atom": ATOM.encode(),
    "wordpress.xml": WORDPRESS.encode(),
    "a.html": PAGE.encode(),
    "a.mhtml": b"From: <Saved by Blink>\nContent-Type: multipart/related; boundary=B\n\n--B\n"
    b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    + quopri.encodestring(PAGE.encode())
    + b"\n--B--\n",
    "a.docx": docx("".join(f"<p><r><t>{paragraph}</t></r></p>" for paragraph in STORY)),
    "a.pdf": pdf(STORY[:2], STORY[2:]),
    "a.srt": "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{p}\n\n" for p in STORY).encode(),
}


def texts(path, **options):
    return [document.text for document in read_documents(path, **options)]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_story_with_or_without_its_name(save, tmp_path, name):
    save(f"f/{name}", SAMPLES[name])
    for path in (tmp_path / "f", save(name, SAMPLES[name]), save("indirilen", SAMPLES[name])):
        assert texts(path) == ["\n".join(STORY)]


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_is_an_input_error_and_never_a_crash(refusals_of_damage, name):
    assert refusals_of_damage(name, SAMPLES[name])


def test_rss_gives_a_document_for_each_item(faults):
    assert [(d.title, d.columns["date"], d.text) for d in read_documents(faults / "feed.xml")] == [
        (TITLE, "2026-08-03T09:00:00+03:00", "Konya'da kuraklık barajları boşalttı."),
        (
            "Asgari ücret masada",
            "2026-08-04T10:00:00+03:00",
            "Asgari ücret komisyonu yarın toplanıyor.",
        ),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1254", "utf-16"])
@pytest.mark.parametrize("text", [ATOM, WORDPRESS, PAGE], ids=["atom", "wordpress", "page"])
def test_title_date_and_link(save, text, encoding):
    (document,) = read_documents(save("a", text.encode(encoding)))
    about = document.columns
    assert (document.title, about["date"][:10], about["link"]) == (TITLE, "2026-08-03", LINK)
    assert document.text == "\n".join(STORY)


def test_wordpress_gives_categories_and_reports_what_is_no_article(save, caplog):
    (document,) = read_documents(save("a.xml", WORDPRESS))
    assert (document.label, document.columns["tags"]) == ("Çevre", "su")
    assert "1 attachment" in caplog.text


def test_a_feed_made_by_pasting_html(save):
    item = (
        "<title>Ar&Ge&#11;</title><description>Ç&ouml;p &lt;b&gt;dağı&lt;/b&gt;\x0b</description>"
    )
    (document,) = read_documents(
        save("a.rss", f"<rss><channel><item>{item}</item></channel></rss>")
    )
    assert (document.title, document.text) == ("Ar&Ge", "Çöp dağı")


def test_a_file_cannot_make_us_open_another_or_the_network(save, monkeypatch):
    opened = []
    monkeypatch.setattr(socket.socket, "connect", lambda *address: opened.append(address))
    secret = save("secret.txt", "parola").as_uri()
    prologue = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret}"><!ENTITY y "gizli">]>'
    files = {
        "a.rss": f"{prologue}<feed><entry><summary>bir &x; &y;</summary></entry></feed>",
        "a.xml": f"{prologue}<d><metin>bir &x; &y;</metin></d>",
        "a.docx": docx("<p><t>bir &x; &y;</t></p>", prologue),
        "a.html": f'{prologue}<html><body><p>bir &x;</p><iframe src="{secret}"></iframe>',
        "b.html": f"bir {secret}",
    }
    for name, data in files.items():
        (text,) = texts(save(name, data))
        assert "bir" in text
        assert "parola" not in text
    assert not opened


def test_a_page_with_one_sentence_loses_its_menu_too(save):
    menu = '<ul><li><a href="/">Anasayfa</a><li><a href="/s">Spor</a></ul>'
    body = f'{menu}<h1>Kar yağdı</h1><p>{STORY[0]}</p><div id="footer">Tüm hakları saklıdır</div>'
    (document,) = read_documents(save("a.html", f"<html><body>{body}</body></html>"))
    assert (document.title, document.text) == ("Kar yağdı", STORY[0])


def test_a_saved_pages_own_folder_is_left_out(save, tmp_path):
    save("f/Haber.html", PAGE)
    save("f/Haber_dosyalar/reklam.html", "<p>Büyük indirim başladı</p>")
    assert texts(tmp_path / "f") == ["\n".join(STORY)]


def test_a_word_file_with_a_chart(faults):
    assert texts(faults / "word-with-chart.docx") == [
        "Bu tez kıyı kentlerindeki ulaşımı inceliyor."
    ]


def test_word_gives_each_visible_text_once(save):
    box = "<txbxContent><p><r><t>Kutu</t></r></p></txbxContent>"
    body = (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>Öğ</t></r><ins><r><t>renci</t><tab/></r></ins>"
        "<del><r><delText>silindi</delText></r></del>"
        "<r><instrText>PAGE</instrText><t>geldi</t></r></p>"
        f"<p><Choice>{box}</Choice><Fallback>{box}</Fallback></p>"
        "<tbl><tr><tc><p><r><t>Hücre</t></r></p></tc></tr></tbl>"
    )
    data = docx(body, footnotes="<p><r><t>Dipnot</t></r></p>", header1="<p><t>Üst bilgi</t></p>")
    assert texts(save("a.docx", data)) == ["Öğrenci\tgeldi\nKutu\nHücre\nDipnot"]


def test_a_pdf_keeps_its_line_ends(save):
    lines = ["Belediye yeni öğren-", "ci yurtlarını açtı ve", "kayıtlar başladı."]
    assert texts(save("a.pdf", pdf(lines))) == ["\n".join(lines)]


def test_a_scan_is_refused_and_a_scanned_page_is_reported(save, caplog):
    with pytest.raises(InputError, match=r"a\.pdf: 2 of its 2 page.* scan.*OCR"):
        texts(save("a.pdf", pdf(None, None)))
    assert texts(save("a.pdf", pdf(STORY, None, STORY)))
    assert "1 of its 3 pages" in caplog.text


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_the_limit_for_a_document_counts_its_text(save, name):
    with pytest.raises(InputError, match="longer than the limit"):
        texts(save(name, SAMPLES[name]), max_document_mb=0.0001)
    assert texts(save(name, SAMPLES[name]), max_document_mb=0.0003)


@pytest.mark.parametrize(
    ("name", "library", "module"),
    [("a.pdf", "pypdfium2", "pdf"), ("a.html", "trafilatura", "page")],
)
def test_a_missing_library_gives_the_install_command(save, monkeypatch, name, library, module):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"turk_tfidf.files.readers.{module}", raising=False)
    with pytest.raises(InputError, match=r'pip install ".*\[documents\]"'):
        texts(save(name, SAMPLES[name]))


def test_subtitles_give_the_spoken_words(faults, save):
    assert texts(faults / "subtitle.vtt") == ["Vapur kaçta kalkıyor?\nBiletleri aldım."]
    for path in (save("a.srt", SRT.replace("\n", "\r\n").encode("cp1254")), save("a.vtt", VTT)):
        assert texts(path) == ["Vapur kaçta\nkalkıyor?\n1915\nBiletleri aldım."]


def test_rolling_captions_give_each_line_once(save):
    cues = ["vapur<00:00:01.500><c> kalktı</c>", "vapur kalktı", "vapur kalktı\nbiz kaldık"]
    text = "WEBVTT\n\n" + "".join(f"00:00:01.000 --> 00:00:02.000\n{cue}\n\n" for cue in cues)
    assert texts(save("a.vtt", text)) == ["vapur kalktı\nbiz kaldık"]


@pytest.mark.parametrize(
    "text",
    [
        "id\tmetin\n" + "".join(f"{n}\t{p}\n" for n, p in enumerate(STORY)),
        "\n".join(STORY),
        "<html><table><tr><th>No<th>Metin" + "".join(f"<tr><td>1<td>{p}" for p in STORY),
        '<?xml version="1.0"?><Workbook><Table><Row><Cell><Data>Metin</Data></Cell></Row>'
        + "".join(f"<Row><Cell><Data>{p}</Data></Cell></Row>" for p in STORY),
    ],
    ids=["tabs", "lines", "html", "xml"],
)
@pytest.mark.parametrize("encoding", ["cp1254", "utf-16"])
def test_text_named_xls(save, text, encoding):
    assert texts(save("a.xls", text.encode(encoding))) == STORY


def test_a_list_of_texts_gets_a_notice_and_an_article_none(faults, save, caplog):
    texts(save("a.txt", "\n\n".join([TITLE, *STORY])))
    assert not caplog.text
    assert len(texts(faults / "one-per-line.txt")) == 1
    assert "--lines" in caplog.text
    caplog.clear()
    texts(save("f/olumlu.txt", "\n".join([*STORY, "Harika", "Çok güzel"] * 1000)).parent)
    assert "--lines" in caplog.text
