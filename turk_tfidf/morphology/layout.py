"""The rows of the tables, field by field.

An array of rows lies in a mapped file or in memory. Python reads it through ctypes and compiled
code as C structures, with the same `rows[number].field`.
"""

import ctypes
from collections.abc import MutableSequence
from typing import Annotated, TypeVar, cast, get_args

Int8 = Annotated[int, ctypes.c_int8]
Byte = Annotated[int, ctypes.c_uint8]
Int16 = Annotated[int, ctypes.c_int16]
UInt16 = Annotated[int, ctypes.c_uint16]
Int32 = Annotated[int, ctypes.c_int32]
UInt32 = Annotated[int, ctypes.c_uint32]
Int64 = Annotated[int, ctypes.c_int64]
Float32 = Annotated[float, ctypes.c_float]
# 64 bits without a sign: a hash, or a flag for each letter of a word.
Bits = Annotated[int, ctypes.c_uint64]
# A string of one character.
Letter = str

Row = TypeVar("Row")
Rows = MutableSequence

# A word has a bit for each of its letters. The limit also keeps work on any string linear.
LONGEST_WORD = 62
LONGEST_SUFFIX = 8
MOST_SUFFIXES = 16
MOST_READINGS = 6
# The end of the word, a to z, and one for all other characters.
PLAIN_LETTERS = 28
MISSING = -1
# Scores in a cache are whole numbers of this part of a log probability, so sums are exact.
SCORE_PARTS = 16
WEIGHT_BITS = 22
PLACE_FEATURES = 5
READING_FEATURES = 3

# A stem's circumflex: none, one that may be left out (kâğıt), or one that is needed (kâr).
NO_CIRCUMFLEX, OPTIONAL_CIRCUMFLEX, NEEDED_CIRCUMFLEX = range(3)
# Whether a word may be a suffix that stands apart.
NO_SUFFIX, SURE_SUFFIX, SUFFIX_AFTER_NAME = range(3)
# When a lemma gives no term.
NEVER_STOPPED, STOPPED_AS_FUNCTION_WORD, STOPPED_UNLESS_NEGATED, ALWAYS_STOPPED = range(4)
# Kinds of letters that a keyboard may lack, a bit each: ı ş ğ; ç ö ü; and i.
TURKISH_ONLY, WESTERN, DOTTED_I = 1, 2, 4
LETTER_KINDS = 3


def row(kind: type[Row]) -> type[Row]:
    """Fields go from the widest to the narrowest and fill the row, so that nothing is padded."""
    fields = [(name, get_args(field)[1]) for name, field in kind.__annotations__.items()]
    kind._fields_ = fields  # type: ignore[attr-defined]
    assert ctypes.sizeof(kind) == sum(ctypes.sizeof(field) for _, field in fields)  # type: ignore[arg-type]
    return kind


def _item_type(kind: object) -> type[ctypes.Structure]:
    return cast("type[ctypes.Structure]", get_args(kind)[1] if get_args(kind) else kind)


def rows_in(kind: object, data: memoryview) -> Rows[Row]:
    """A view of the bytes as rows, or as numbers of one of the sizes above."""
    item = _item_type(kind)
    return cast("Rows[Row]", (item * (data.nbytes // ctypes.sizeof(item))).from_buffer(data))


def new_rows(kind: object, count: int, start: memoryview | bytes = b"") -> Rows[Row]:
    """Rows that begin with a copy of `start`, and are zeros from there on."""
    memory = memoryview(bytearray(count * ctypes.sizeof(_item_type(kind))))
    memory[: len(start)] = start
    return rows_in(kind, memory)


def bytes_of(rows: Rows[Row]) -> memoryview:
    return memoryview(rows if len(rows) else b"").cast("B")  # type: ignore[arg-type]


def first_rows(rows: Rows[Row], count: int) -> memoryview:
    return bytes_of(rows)[: count * memoryview(rows).itemsize]  # type: ignore[arg-type]


def with_room(kind: object, rows: Rows[Row]) -> Rows[Row]:
    """A copy that has room for half as many again."""
    return new_rows(kind, len(rows) * 3 // 2 + 64, bytes_of(rows))


@row
class Slot(ctypes.Structure):
    """Of a hash table. It is free while its key is 0."""

    key: Bits
    value: Int64


@row
class NodeRow(ctypes.Structure):
    """Of the tree of all stems' plain letters. A node's children stand together."""

    first_child: Int32
    first_stem: Int32
    letter: Int32
    children: UInt16
    stems: UInt16


@row
class StemRow(ctypes.Structure):
    """One shape of a dictionary word: kitap and kitab are two stems of one lemma."""

    diacritics: Bits
    facts_low: Bits
    facts_high: Bits
    # The log probability of meeting the word in each casing.
    lower_score: Float32
    capitalized_score: Float32
    upper_score: Float32
    lemma_start: Int32
    lemma_length: UInt16
    state: UInt16
    pos: Byte
    circumflex: Byte
    has_inner_mark: UInt16  # a hyphen or an apostrophe in its lemma


@row
class ArcRow(ctypes.Structure):
    """One written suffix or, with no letters, the end of the word."""

    letters: Bits  # plain, a byte each
    mask: Bits  # of those bytes
    score: Float32
    # It turns a reading's tag into `tag & keep | put`.
    keep: UInt32
    put: UInt32
    suffix: Int32
    target: UInt16
    guard: UInt16
    length: Byte
    diacritics: Byte
    makes_word: UInt16


@row
class GuardRow(ctypes.Structure):
    """What an arc asks of the facts about a word so far, and adds to them, in two halves."""

    needs_low: Bits
    needs_high: Bits
    forbids_low: Bits
    forbids_high: Bits
    adds_low: Bits
    adds_high: Bits


@row
class FormRow(ctypes.Structure):
    """A word, number or mark as written; or a chunk that is several of those, its parts."""

    # Of the usual reading, which is all that most tokens and all neighbours need.
    lemma: Int32
    lemma_key: UInt32
    # Its readings, the usual one first; or its parts.
    first: Int32
    count: Int32
    width: Int32
    tag: UInt16
    shape: Byte
    is_word: Byte
    has_parts: Byte
    has_rival_lemmas: Byte
    has_rival_polarity: Byte
    # Kinds of letters: those that it has, and those that it has surely lost.
    shows: Byte
    lost: Byte
    is_emoji: Byte
    looks_damaged: Byte
    detached: Byte


@row
class ReadingRow(ctypes.Structure):
    """What the choice needs of a reading."""

    lemma: Int32
    lemma_key: UInt32
    score: Int16  # beside the usual reading's
    tag: UInt16
    # The kinds of letters that it puts back, if its document must speak for that.
    repairs: Int32


@row
class ChunkRow(ctypes.Structure):
    """A stretch of a document with no space in it."""

    key: Bits
    start: Int64
    width: Int32
    form: Int32


@row
class TokenRow(ctypes.Structure):
    """A form at its place in a document, and the reading that was chosen there."""

    start: Int64
    form: Int32
    lemma: Int32
    width: Int32
    rank: Int32  # of its reading among its form's
    tag: UInt16
    shape: UInt16
    is_word: UInt16
    is_term: Byte
    is_listed: Byte  # among the tokens that users get
