"""A saved web page: its article, without the menus around it."""

import email
import logging
import warnings

from ..documents import ReadOptions, WholeDocument
from ..encoding import text_of
from ..markup import without_html

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for its downloader, which is never used
    import trafilatura

# It logs a page without an article as an error, which here is only a short document.
logging.getLogger("trafilatura").addHandler(logging.NullHandler())

# What stands around an article on any page, however short that article is.
_FURNITURE = [
    "//nav | //footer | //aside",
    "//div[@id='footer' or @class='footer' or @id='menu' or @class='menu']",
    "//ul[not(.//text()[normalize-space()][not(ancestor::a)])]",  # nothing but links
]


def extract(data: bytes, options: ReadOptions) -> WholeDocument:
    html = text_of(_main_part(data), options.encoding)
    page = trafilatura.bare_extraction(
        html,
        with_metadata=True,
        include_comments=False,
        prune_xpath=_FURNITURE,
        # Its guesses from the text are slow, and take any date that the article mentions.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if page is None or isinstance(page, dict) or not page.text:
        return WholeDocument(without_html(html))  # a fragment, with nothing around it
    first, _, rest = page.text.partition("\n")
    # The page's title often adds the paper's name to the headline.
    if page.title and rest and f"{page.title} ".startswith(f"{first} "):
        return WholeDocument(rest, first, page.date, page.url)
    return WholeDocument(
        page.text, page.title if page.title != first else None, page.date, page.url
    )


def _main_part(data: bytes) -> bytes:
    """Browsers save a "single file" as an e-mail, with the pictures attached."""
    if data.startswith((b"From:", b"MIME-Version:")):
        for part in email.message_from_bytes(data).walk():
            payload = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(payload, bytes):
                return payload
    return data
