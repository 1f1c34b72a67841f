"""SRT and WebVTT: the spoken words, without numbers, times and styles."""

import html
import re
from itertools import groupby

from ..documents import ReadOptions, WholeDocument
from ..encoding import text_of
from ..failures import RecordError

_TIMES = re.compile(r"^[ \t]*[\d:]+(?:[,.]\d+)?[ \t]*-->.*\n?", re.MULTILINE)
_GAP = re.compile(r"\n[ \t]*\n")
_STYLE = re.compile(r"</?[A-Za-z\d][^<>\n]*>|\{\\[^{}\n]*\}")
_NOT_SPOKEN = re.compile(r"(NOTE|STYLE|REGION)\b")
_WORD_TIME = re.compile(r"<\d\d:[\d:.]+>")


def extract(data: bytes, options: ReadOptions) -> WholeDocument:
    text = text_of(data, options.encoding)
    head, *cues = _TIMES.split(text)
    is_vtt = head.lstrip().startswith("WEBVTT")
    if not cues and head.strip() and not is_vtt:
        raise RecordError("no subtitle times found. If it is plain text, add --input-format text.")
    spoken = []
    for number, cue in enumerate(cues, 1):
        # What stands on the line just above the next cue's times is that cue's number or name.
        rest, _, last = f"\n{cue}".removesuffix("\n").rpartition("\n")
        named = last.strip().isdigit() or (is_vtt and not rest.rpartition("\n")[2].strip() and rest)
        blocks = _GAP.split(rest if named and number < len(cues) else cue)
        spoken += [block for block in blocks if not (is_vtt and _NOT_SPOKEN.match(block.lstrip()))]
    lines = [
        *filter(None, map(str.strip, html.unescape(_STYLE.sub("", "\n".join(spoken))).split("\n")))
    ]
    if _WORD_TIME.search(text):  # automatic captions roll, and show each line three times
        lines = [line for line, _ in groupby(lines)]
    return WholeDocument("\n".join(lines))
