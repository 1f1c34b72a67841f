"""A query as people write it. Whatever is no well-formed operator is ordinary text.

query   = either*
either  = both ("OR" both)*
both    = operand ("AND" operand)*
operand = ("NOT" | "-" | "+")* (word | "phrase" | "(" query ")")
"""

import re
from dataclasses import dataclass
from typing import Literal

from ...errors import InputError

_MOST_DEPTH = 50
_MAY_HAVE_OPERATORS = re.compile(r"""["“„«]|(?<![^\s(])[-+]|\b(?:AND|OR|NOT)\b""")
_TOKEN = re.compile(
    r"""(?P<sign>(?<![^\s(])[-+](?=[\w"“„«(@#%]))?
        (?: (?<!\w)(?:["“„”](?P<phrase>[^"“„”]*)["”“]|«(?P<angled>[^«»]*)»)(?:['’]?[^\W\d]+)?
          | (?P<bracket>[()])
          | (?P<word>[^\s()]+) )""",
    re.VERBOSE,
)
_CLOSING_DASH = re.compile(r"\w-(?!\S)")
# Of Kitab -ı Bahriye and İbn -i Sina.
_LINKING_VOWELS = ("ı", "i", "u", "ü")


@dataclass(frozen=True)
class Text:
    """A loose word only ranks, unless nothing else chooses the documents."""

    text: str
    kind: Literal["loose", "required", "phrase"] = "loose"


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class Join:
    """A "list" is parts that stand side by side."""

    kind: Literal["list", "AND", "OR"]
    parts: tuple["Node", ...]


Node = Text | Not | Join
Token = Text | str


def parse(query: str) -> Node:
    """A query without operators is one loose `Text`."""
    if not _MAY_HAVE_OPERATORS.search(query):
        return Text(query)
    tokens = _well_formed(_tokens(query))
    if all(token in ("(", ")") or is_loose(token) for token in tokens):
        return Text(query)
    return _Parser(tokens).query(0)


def is_loose(node: Node | str) -> bool:
    return isinstance(node, Text) and node.kind == "loose"


def wanted(node: Node, is_wanted: bool = True) -> list[Text]:
    """The texts that a document should have, in order."""
    if isinstance(node, Text):
        return [node] if is_wanted else []
    if isinstance(node, Not):
        return wanted(node.part, not is_wanted)
    return [text for part in node.parts for text in wanted(part, is_wanted)]


def _tokens(query: str) -> list[Token]:
    found = list(_TOKEN.finditer(query))
    question_end = query.rfind("?")
    aside_end = max((dash.end() for dash in _CLOSING_DASH.finditer(query)), default=0)
    tokens: list[Token] = []
    for match, following in zip(found, [*found[1:], None], strict=False):
        word, in_question = match["word"], match.start() < question_end
        if match["sign"]:
            is_aside = match["sign"] == "-" and match.start() < aside_end
            is_prose = in_question or is_aside or (word and _is_signed_word(word, following))
            tokens += [] if is_prose else [match["sign"]]
        # NOT is also a Turkish word, as in NOT ORTALAMASI.
        is_grade = word == "NOT" and not tokens and (in_question or query.isupper())
        if word in ("AND", "OR", "NOT") and not match["sign"] and not is_grade:
            tokens.append(word)
        elif word:
            tokens.append(Text(word))
        else:
            tokens.append(
                match["bracket"] or Text(match["phrase"] or match["angled"] or "", "phrase")
            )
    return [t for t in tokens if not isinstance(t, Text) or t.text.strip()]


def _is_signed_word(word: str, following: re.Match[str] | None) -> bool:
    """As in -5 derece, where the sign belongs to the number."""
    has_unit = (
        following and not following["sign"] and following["word"] not in (None, "AND", "OR", "NOT")
    )
    return word in _LINKING_VOWELS or bool(word[0].isdigit() and has_unit)


def _well_formed(tokens: list[Token]) -> list[Token]:
    """Without unmatched brackets. An operator that lacks an operand becomes a word."""
    opened: list[int] = []
    stray = set()
    for at, token in enumerate(tokens):
        if token == "(":
            opened.append(at)
        elif token == ")" and opened:
            opened.pop()
        elif token == ")":
            stray.add(at)
    stray.update(opened)
    tokens = [token for at, token in enumerate(tokens) if at not in stray]
    for at in reversed(range(len(tokens))):
        token = tokens[at]
        if isinstance(token, str) and token not in "()":
            has_right = at + 1 < len(tokens) and tokens[at + 1] not in (")", "AND", "OR")
            has_left = at > 0 and (isinstance(tokens[at - 1], Text) or tokens[at - 1] == ")")
            if not has_right or (token in ("AND", "OR") and not has_left):
                tokens[at] = Text(token)
    return tokens


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._left = tokens[::-1]

    def _takes(self, token: str) -> bool:
        if found := bool(self._left) and self._left[-1] == token:
            self._left.pop()
        return found

    def query(self, depth: int) -> Node:
        parts: list[Node] = []
        while self._left and not self._takes(")"):
            part = self._joined("OR", depth)
            # Brackets around loose words are only punctuation.
            is_aside = isinstance(part, Join) and part.kind == "list"
            if isinstance(part, Join) and is_aside and all(map(is_loose, part.parts)):
                parts += part.parts
            else:
                parts.append(part)
        return Join("list", tuple(parts))

    def _joined(self, kind: Literal["AND", "OR"], depth: int) -> Node:
        parts: list[Node] = []
        while not parts or self._takes(kind):
            parts.append(self._joined("AND", depth) if kind == "OR" else self._operand(depth))
        return Join(kind, tuple(parts)) if len(parts) > 1 else parts[0]

    def _operand(self, depth: int) -> Node:
        if depth > _MOST_DEPTH:
            raise InputError(f"The query is nested over {_MOST_DEPTH} deep. Use fewer brackets.")
        token = self._left.pop()
        if isinstance(token, Text):
            return token
        if token == "(":
            return self.query(depth + 1)
        part = self._operand(depth + 1)
        if token != "+":
            return Not(part)
        if isinstance(part, Text):
            return Text(part.text, "required") if is_loose(part) else part
        return Join("AND", (part,))
