"""Word documents: the paragraphs with their tables and text boxes, and then the notes."""

import io
import re
from collections.abc import Iterator
from typing import IO

from lxml import etree

from ..archives import ZIP_DAMAGE, open_archive
from ..documents import ReadOptions, WholeDocument
from ..failures import RecordError, damaged, explained
from ..limits import check_tree
from ..markup import SAFE, local_name

_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A second copy of a text box for old programs, the place that a tracked move left, and tab stops.
_UNSEEN = ("{*}Fallback", "{*}moveFrom", "{*}pPr")
_TAGS = ("{*}t", *(f"{{*}}{name}" for name in _SIGNS))


def extract(data: bytes, options: ReadOptions) -> WholeDocument:
    if data.startswith(b"\xd0\xcf"):
        raise RecordError("protected by a password, or an old .doc. Save a copy as plain docx.")
    archive = open_archive(io.BytesIO(data))
    names = sorted(filter(_PARTS.fullmatch, archive.namelist()))
    if not names:
        raise RecordError(damaged("it has no text part"))
    check_tree(len(data), sum(archive.getinfo(name).file_size for name in names))
    paragraphs, size = [], 0
    with explained(*ZIP_DAMAGE, etree.XMLSyntaxError):
        for name in names:
            with archive.open(name) as part:
                for paragraph in filter(str.strip, _paragraphs(part)):
                    paragraphs.append(paragraph)
                    if (size := size + len(paragraph)) > options.max_bytes:
                        raise RecordError(options.too_long)
    return WholeDocument("\n".join(paragraphs))


def _paragraphs(part: IO[bytes]) -> Iterator[str]:
    for _, paragraph in etree.iterparse(part, tag="{*}p", **SAFE):
        if next(paragraph.iterancestors(*_UNSEEN), None) is None:
            etree.strip_elements(paragraph, *_UNSEEN)
            yield "".join(_SIGNS.get(local_name(e)) or e.text or "" for e in paragraph.iter(*_TAGS))
        paragraph.clear()  # so that the paragraph around a text box does not repeat it
