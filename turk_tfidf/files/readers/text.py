"""A text file as one document."""

from ..documents import ReadOptions, WholeDocument
from ..encoding import SAMPLE_BYTES, text_of


def extract(data: bytes, options: ReadOptions) -> WholeDocument:
    return WholeDocument(text_of(data, options.encoding))


def has_a_document_a_line(data: bytes, *, among_others: bool) -> bool:
    """Whether the lines look like a list of texts, and not like paragraphs or wrapped lines."""
    sample = data[:SAMPLE_BYTES].replace(b"\0", b"")  # which makes UTF-16 near enough for this
    lengths = [len(line.strip()) for line in sample.strip().splitlines()]
    filled = sorted(filter(None, lengths))
    if len(filled) < (200 if among_others else 3):
        return False
    middle, long = filled[len(filled) // 2], filled[len(filled) * 9 // 10]
    hyphens = sample.count(b"-\n") + sample.count(b"-\r")
    few_stops = 3 * (sample.count(b".\n") + sample.count(b".\r")) < len(filled)
    if (50 < long < 150 and middle > 0.85 * long and few_stops) or hyphens * 10 > len(filled):
        return False
    if len(filled) >= 200:  # an article has not so many paragraphs
        return True
    few_gaps = len(filled) > 0.9 * len(lengths)
    return few_gaps and (len(filled) >= 80 or (middle < 150 if few_stops else long < 200))
