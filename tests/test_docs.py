"""The manual's Python examples run, and its links lead somewhere."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {
    str(path.relative_to(ROOT).as_posix()): path.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/*.md", "stopwords/*.md", "corpora/*.md", "turk_tfidf/data/*.md")
    for path in sorted(ROOT.glob(pattern))
}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>> " in text])
def test_examples(page, tmp_path, monkeypatch):
    if "import gensim" in PAGES[page] or "from gensim" in PAGES[page]:
        pytest.importorskip("gensim", reason="it has no build for the newest Python")
    shutil.copytree(ROOT / "corpora", tmp_path / "corpora")
    monkeypatch.chdir(tmp_path)
    # A closing fence would be taken for the last line of the output.
    text = PAGES[page].replace("\n```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    assert runner.run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
