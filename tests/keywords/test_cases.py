"""Short articles with the keywords that an editor wants, and would refuse. Model-labelled."""

import json
from pathlib import Path

import pytest

import turk_tfidf as tt

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=[case["title"] for case in CASES])
def test_an_editor_would_publish_them(case):
    found = {keyword.phrase for keyword in tt.extract_keywords(case["text"], case["title"])}
    assert set(case["has"]) <= found
    assert not set(case["lacks"]) & found
