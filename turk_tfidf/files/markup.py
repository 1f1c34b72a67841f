"""XML and HTML, parsed so that nothing in them can name another file or an address to open."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from .content import Content
from .failures import RecordError

Element = Any

# Files are made by pasting HTML into XML, so "&" and "&nbsp;" come unescaped. As text they are
# harmless, and so is any entity that a file declares for itself.
_CDATA_MARK = re.compile(r"(<!\[CDATA\[|\]\]>)")
_STRAY_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTROL_CODE = re.compile(r"&#(?:[12]?\d|3[01]|x1?[\da-fA-F]);")
_BLOCKS = (
    *("p", "div", "br", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"),
    *("figure", "figcaption", "section", "article", "pre", "dt", "dd", "hr", "title"),
)
SAFE = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": True}


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def closed_elements(content: Content, tags: tuple[str, ...] | None = None) -> Iterator[Element]:
    """Each element of an XML file as it ends, so that the caller can let go of it."""
    parser = etree.XMLPullParser(
        ["end"], tag=tags, encoding="utf-8", remove_comments=True, remove_pis=True, **SAFE
    )
    try:
        for text in _mended(content):
            parser.feed(text.encode())
            yield from (element for _, element in parser.read_events())
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = str(error.msg).partition(", line ")[0].strip()
        raise RecordError(
            f"not valid XML ({cause}). Mend it, or save it again.", error.lineno
        ) from None
    yield from (element for _, element in parser.read_events())


def _mended(content: Content) -> Iterator[str]:
    waiting: list[str] = []
    in_cdata, started = False, False
    for text in content.texts():
        # No mark of CDATA and no entity reaches over a ">".
        whole, end, rest = text.rpartition(">")
        if end:
            text, waiting = _CONTROL.sub(" ", "".join([*waiting, whole, end])), []
            if not started:
                text, started = text.lstrip("\ufeff \t\r\n"), True
            for part in _CDATA_MARK.split(text):
                in_cdata = part == "<![CDATA[" or (in_cdata and part != "]]>")
                if "&" in part and not in_cdata:
                    part = _CONTROL_CODE.sub(" ", _STRAY_AMPERSAND.sub("&amp;", part))
                waiting.append(part)
            yield "".join(waiting)
            waiting = []
        waiting.append(rest)


def parse_html(html: str) -> Element | None:
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True
    )
    return etree.fromstring(html.encode("utf-8", "replace"), parser)


def visible_text(element: Element) -> str:
    """With a line for each paragraph. It changes the element."""
    etree.strip_elements(element, "script", "style", "noscript", "template", with_tail=False)
    for block in element.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    return tidy("".join(element.itertext()))


def tidy(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def without_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return tidy(text)
    root = parse_html(_CONTROL.sub(" ", _CONTROL_CODE.sub(" ", text)))
    return "" if root is None else visible_text(root)
