"""HTML and XML tags, as against words between angle brackets."""

import re

# A tag has a name and then only attributes, so that the words in "a <b ve c> d" are kept.
_ATTRIBUTE = r"""\s++(?:[\w:.@-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
_ATTRIBUTE += r"|(?a:[\w-]++)(?=\s++[\w:-]++=)|allowfullscreen|async|autoplay|checked|controls"
_ATTRIBUTE += r"|defer|disabled|hidden|itemscope|loop|muted|nowrap|required|selected|data-[\w-]++)"
_MARKUP = re.compile(
    r"<(script|style)\b[^<>]*+>(?:[^<]++|<(?!/?(?:script|style)\b))*+</\1\s*>"
    r"|<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->|<!\[CDATA\[|<[!?][a-z][^<>]*+>"
    rf"|</?(?P<name>(?a:[a-z][a-z0-9:-]*+))(?:{_ATTRIBUTE})*+\s*+/?>",
    re.IGNORECASE,
)
_BLOCKS = frozenset("p br div li tr td th h1 h2 h3 h4 h5 h6 hr title blockquote".split())
_ELEMENTS = _BLOCKS | frozenset(
    "a abbr address area article aside audio b base bdi bdo big body button canvas caption center "
    "cite code col colgroup dd del details dfn dialog dl dt em embed fieldset figcaption figure "
    "font footer form head header html i iframe img input ins kbd label legend link main map mark "
    "menu meta nav nobr noscript object ol option param path picture pre q s samp script section "
    "select small source span strike strong style sub summary sup svg table tbody template "
    "textarea tfoot thead time track tt u ul var video wbr".split()
)
_CLOSING = re.compile(r"</([A-Za-z][\w:-]*+)")


def blank_markup(text: str) -> str:
    """Overwrite tags with as many spaces, so that offsets hold. A block's tag ends the line."""
    if "<" not in text:
        return text
    closed = set(_CLOSING.findall(text))

    def blank(markup: re.Match[str]) -> str:
        name = markup["name"] or ""
        # <Enflasyon> is a quotation, unless it is closed somewhere as XML would be.
        if markup[0] == f"<{name}>" and not (
            name.lower() in _ELEMENTS or name in closed or ":" in name
        ):
            return markup[0]
        return ("\n" if name.lower() in _BLOCKS else "").ljust(len(markup[0]))

    return _MARKUP.sub(blank, text)
