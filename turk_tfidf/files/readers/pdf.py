"""PDF with a text layer. Lines stay as they are printed, with the hyphens at their ends."""

import threading
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_PAGEOBJ_IMAGE

from ..documents import Article, ReadOptions
from ..failures import RecordError, damaged

# A scanner may stamp its name or a page number on the picture.
_STAMP_LETTERS = 40
# PDFium may be used by only one thread at a time, even for different files.
_LOCK = threading.Lock()


def extract(data: bytes, options: ReadOptions) -> Article:
    pages, scanned, size = [], 0, 0
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    if (size := size + layer.count_chars()) > options.max_bytes:
                        raise RecordError(options.too_long)
                    pages.append(layer.get_text_range())
                    if len(pages[-1].strip()) < _STAMP_LETTERS:
                        scanned += any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    except pdfium.PdfiumError as error:
        if error.err_code == FPDF_ERR_PASSWORD:
            raise RecordError("protected by a password. Save a copy without one.") from None
        raise RecordError(damaged(str(error).rstrip("."))) from None
    # PDFium joins a line that ends in a hyphen to the next, and marks the place.
    text = "\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "-\n").replace("\x02", "-\n")
    if 2 * scanned > len(pages) or not text.strip():
        raise RecordError(
            f"{scanned or len(pages)} of its {len(pages)} page(s) have no text, as in a scan. "
            "Run OCR on it first, for instance with: ocrmypdf -l tur --redo-ocr IN.pdf OUT.pdf."
        )
    notice = f"{scanned} of its {len(pages)} pages are pictures without text." if scanned else None
    return Article(text, notice=notice)
