"""Reading alone: each newsroom format beside its library, and a folder beside single files.

    python -m benchmarks.formats DATA_FOLDER [--quick] [--only newsroom folder]

The folder holds news.jsonl.gz. Times are the least CPU time of three runs in this process, so
imports are left out. "Small" is a folder of files with an article each, and "large" is one file.
"""

import io
import re
import textwrap
import time
import zipfile
from functools import partial
from xml.sax.saxutils import escape

import pypdfium2
import trafilatura
from lxml import etree

from turk_tfidf import read_documents

from .batch import count_words, run_parts, write_inputs

SMALL_FILES, ARTICLES_IN_A_LARGE_FILE = 300, 3000
LINES_A_PAGE = 60
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")  # which XML cannot hold
MENU = "".join(f'<li><a href="/{n}">Bölüm {n}</a></li>' for n in range(80))


def paragraphs(records):
    return [line for record in records for line in record["text"].splitlines() if line.strip()]


def as_html(records):
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs(records))


def write_feed(records):
    items = "".join(
        f"<item><title>{escape(record['title'])}</title><link>https://gazete.example/{n}</link>"
        "<pubDate>Mon, 03 Aug 2026 09:00:00 +0300</pubDate>"
        f"<description><![CDATA[{as_html([record])}]]></description></item>\n"
        for n, record in enumerate(records)
    )
    return f"<rss><channel>{items}</channel></rss>".encode()


def write_xml(records):
    items = "".join(f"<haber><metin>{escape(record['text'])}</metin></haber>" for record in records)
    return f"<haberler>{items}</haberler>".encode()


def write_page(records):
    title = escape(records[0]["title"])
    return (
        f"<!DOCTYPE html><html><head><title>{title}</title></head><body><nav><ul>{MENU}</ul></nav>"
        f"<article><h1>{title}</h1>{as_html(records)}</article><footer>{MENU}</footer></body>"
    ).encode()


def write_docx(records):
    body = "".join(f"<w:p><w:r><w:t>{escape(p)}</w:t></w:r></w:p>" for p in paragraphs(records))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="urn:w">{body}</w:document>')
    return data.getvalue()


def write_pdf(records):
    """In a standard font, so a few Turkish letters come out as their Western counterparts."""
    lines = [re.sub(r"[()\\]", "", line) for p in paragraphs(records) for line in textwrap.wrap(p)]
    starts = range(0, len(lines), LINES_A_PAGE)
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(starts)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(starts)}/Kids[{kids}]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for start in starts:
        shown = "".join(f"({line})'" for line in lines[start : start + LINES_A_PAGE])
        stream = f"BT /F 9 Tf 12 TL 20 800 Td {shown} ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    parts = [f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1)]
    return "".join(["%PDF-1.4\n", *parts, "trailer<</Root 1 0 R>>"]).encode("cp1254", "replace")


def write_srt(records):
    lines = (line for paragraph in paragraphs(records) for line in textwrap.wrap(paragraph))
    cues = (f"{n}\n00:00:01,000 --> 00:00:02,000\n{line}\n\n" for n, line in enumerate(lines, 1))
    return "".join(cues).encode()


def lxml_feed(path):
    bodies = etree.parse(path).iter("description")
    return ["".join(etree.HTML(body.text).itertext()) for body in bodies]


def lxml_xml(path):
    return [element.text for element in etree.parse(path).iter("metin")]


def trafilatura_page(path):
    html, dates = path.read_text(encoding="utf-8"), {"extensive_search": False}
    return trafilatura.bare_extraction(
        html, with_metadata=True, include_comments=False, date_extraction_params=dates
    )


def lxml_docx(path):
    with zipfile.ZipFile(path) as archive:
        root = etree.fromstring(archive.read("word/document.xml"))
    return ["".join(paragraph.itertext()) for paragraph in root.iter("{*}p")]


def pdfium_pdf(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def pysubs2_srt(path):
    import pysubs2

    return [cue.plaintext for cue in pysubs2.load(path)]


# The ending, how to write such a file, the library, and the least that gets the text out of it.
NEWSROOM = [
    ("rss", write_feed, "lxml", lxml_feed),
    ("xml", write_xml, "lxml", lxml_xml),
    ("html", write_page, "trafilatura", trafilatura_page),
    ("docx", write_docx, "lxml", lxml_docx),
    ("pdf", write_pdf, "pypdfium2", pdfium_pdf),
    ("srt", write_srt, "pysubs2", pysubs2_srt),
]


def cpu_seconds(work, *arguments):
    times = []
    for _ in range(3):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def read_all(path, **options):
    return sum(len(document.text) for document in read_documents(path, **options))


def read_each(library, folder):
    return [library(path) for path in sorted(folder.iterdir())]


def newsroom(folder, records, quick):
    records = [r for r in records if len(r["text"]) > 200 and not CONTROL.search(r["text"])]
    share = 5 if quick else 1
    print("\nThousand words a second")
    print(f"{'':<14}{'ours':>8}{'alone':>8}{'ratio':>8}  library")
    for ending, write, name, library in NEWSROOM:
        # A page is never as long as a book.
        large = records[: ARTICLES_IN_A_LARGE_FILE // share // (10 if ending == "html" else 1)]
        sizes = {
            "small": [[record] for record in records[: SMALL_FILES // share]],
            "large": [large],
        }
        for size, files in sizes.items():
            place = folder / f"{ending}-{size}"
            place.mkdir()
            for number, articles in enumerate(files):
                (place / f"{number}.{ending}").write_bytes(write(articles))
            words = sum(map(count_words, files)) / 1000
            ours = words / cpu_seconds(read_all, place)
            alone = words / cpu_seconds(read_each, library, place)
            print(f"{ending:<6}{size:<8}{ours:>8,.0f}{alone:>8,.0f}{ours / alone:>7.2f}×  {name}")


def small_files(folder, records, quick):
    records = records[::5] if quick else records
    words = count_words(records) / 1000
    rates = {
        name: words / cpu_seconds(partial(read_all, lines="--lines" in options), path)
        for name, (path, *options) in write_inputs(folder, records).items()
    }
    print(f"\n{len(records):,} articles; thousand words a second, and against JSON Lines")
    for name, rate in rates.items():
        print(f"{name:<16}{rate:>8,.0f}{rate / rates['jsonl']:>7.2f}×")


if __name__ == "__main__":
    run_parts(__doc__, {"newsroom": newsroom, "folder": small_files})
