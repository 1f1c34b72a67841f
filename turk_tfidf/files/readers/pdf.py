"""PDF with a text layer. Lines stay as they are printed, with the hyphens at their ends."""

import re
import threading
import zlib
from contextlib import closing, suppress

import pypdfium2 as pdfium
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_PAGEOBJ_IMAGE

from ..documents import ReadOptions, WholeDocument
from ..failures import RecordError, damaged
from ..limits import check_unpacking

_STREAM = re.compile(rb"stream\r?\n")
# A scanner may stamp its name or a page number on the picture.
_STAMP_LETTERS = 40
# PDFium may be used by only one thread at a time, even for different files.
_LOCK = threading.Lock()


def extract(data: bytes, options: ReadOptions) -> WholeDocument:
    _check_streams(data)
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
    return WholeDocument(text, notice=notice)


def _check_streams(data: bytes) -> None:
    """PDFium unpacks a page whole, and ends the process if that is more than memory holds."""
    size, done = 0, 0
    for stream in _STREAM.finditer(data):
        start = stream.end()
        # Pictures stay packed when only the text is read.
        if start < done or b"/Image" in data[max(done, start - 500) : start].rpartition(b"obj")[2]:
            continue
        unpacker, done = zlib.decompressobj(), start
        with suppress(zlib.error):  # it is not packed, or in another way
            while not unpacker.eof and (packed := data[done : done + 4096]):
                size += len(unpacker.decompress(packed))
                done += len(packed) - len(unpacker.unused_data)
                check_unpacking(len(data), size, "save its text as a text file")
