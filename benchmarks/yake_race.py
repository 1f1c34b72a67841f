"""Time one of our calls and its command beside YAKE, on articles that nothing has learned from."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from training.articles import recent

# YAKE is too slow for more than a sample.
YAKE_STEP = 6
# Each times a loop over the articles in a new process, after one call that loads what it needs.
LOOP = """
import json, sys, time
articles = json.load(sys.stdin)
{setup}
call("Deprem", "Ankara'da deprem oldu.")
for _ in range({passes}):
    start = time.process_time()
    for title, text in articles:
        call(title, text)
    print((time.process_time() - start) / sum(len(text) for _, text in articles))
"""
YAKE = "import yake; peer = yake.KeywordExtractor(lan='tr').extract_keywords"


def run(*words, given=""):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, input=given.encode(), capture_output=True, check=True).stdout


def looped(setup, articles, passes):
    """Processor seconds a character, for each pass."""
    given = json.dumps([(article["title"], article["text"]) for article in articles])
    return list(map(float, run("-c", LOOP.format(setup=setup, passes=passes), given=given).split()))


def race(data, function, command):
    articles = recent(data, held_out=True)
    size = sum(len(article["text"]) for article in articles) / len(articles)
    theirs = f"{YAKE}; call = lambda title, text: peer(title + '\\n' + text)"
    ours = f"import turk_tfidf as tt; call = lambda title, text: tt.{function}(text, title)"
    (peer,), (first, second) = looped(theirs, articles[::YAKE_STEP], 1), looped(ours, articles, 2)
    rows = {"YAKE": peer, f"{function}, on new text": first, f"{function}, a second time": second}
    # The command needs more text than is held out, or its start would be all that is timed.
    everything = [*articles, *recent(data)]
    with tempfile.TemporaryDirectory() as folder:
        for workers in (1, 2):
            paths = [data / "recent.jsonl.gz", "-o", Path(folder, f"{workers}.jsonl")]
            start = time.perf_counter()
            run("-m", "turk_tfidf", command, *paths, "--workers", workers)
            seconds = (time.perf_counter() - start) / sum(len(a["text"]) for a in everything)
            rows[f"the command on all recent news, --workers {workers}"] = seconds
    print(f"\n{f'Speed; loops over {len(articles):,} articles':<46}{'ms each':>11}{'× YAKE':>11}")
    for name, seconds in rows.items():
        print(f"{name:<46}{1000 * seconds * size:>11.2f}{peer / seconds:>11.1f}")
