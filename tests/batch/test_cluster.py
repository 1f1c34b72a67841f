"""A real Dask scheduler and two worker processes, on loopback."""

import gzip
from subprocess import DEVNULL, PIPE

import pytest

import turk_tfidf as tt
from turk_tfidf import batch

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(start, tmp_path_factory):
    """A client and the workers. The last test kills one of them."""
    folder = tmp_path_factory.mktemp("dask")
    contact = ["--scheduler-file", folder / "scheduler.json"]

    def launch(program, *options):
        return start(
            "-m", f"distributed.cli.{program}", *LOOPBACK, *contact, *options, stderr=DEVNULL
        )

    def add_worker():
        return launch("dask_worker", "--nthreads", 1, "--no-nanny", "--local-directory", folder)

    scheduler, workers = launch("dask_scheduler", "--port", 0), [add_worker(), add_worker()]
    with distributed.Client(scheduler_file=str(contact[1]), set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        yield client, workers
    for process in [*workers, scheduler]:
        process.kill()


def test_a_client_gives_the_local_result(cluster, records):
    options = {"texts": records[:40], "idf": "input", "shard_mb": 0.01}
    expected = list(batch.keywords(**options, workers=1))
    assert list(batch.keywords(**options, scheduler=cluster[0])) == expected


def test_input_that_cannot_be_split_is_spooled(cluster, news, tmp_path):
    packed, local, remote = (tmp_path / name for name in ("a.jsonl.gz", "1.csv", "2.csv"))
    packed.write_bytes(gzip.compress(news.read_bytes()))
    tt.preprocess(news, local, workers=1)
    tt.preprocess(packed, remote, scheduler=cluster[0], shard_mb=0.1)
    assert remote.read_bytes() == local.read_bytes()
    assert set(tmp_path.iterdir()) == {news, packed, local, remote}


def test_a_bad_record_on_a_worker_names_its_line(cluster, news):
    news.write_bytes(news.read_bytes() + b"bozuk\n")
    with pytest.raises(tt.InputError, match=r"news\.jsonl, line 721"):
        list(tt.preprocess(news, scheduler=cluster[0], shard_mb=0.2))


def test_a_worker_killed_in_the_middle_changes_nothing(cluster, start, news, wait_for_shards):
    client, workers = cluster
    local, remote = news.with_name("1.jsonl"), news.with_name("2.jsonl")
    tt.preprocess(news, local, workers=1)
    words = ["preprocess", news, "-o", remote, "--shard-mb", 0.005]
    process = start(
        "-m", "turk_tfidf", *words, "--scheduler", client.scheduler.address, stderr=PIPE
    )
    wait_for_shards(remote, process, count=10)
    workers[0].kill()
    assert not remote.exists()
    messages = process.communicate(timeout=120)[1]
    assert process.returncode == 0, messages
    assert remote.read_bytes() == local.read_bytes()
    assert len(client.nthreads()) == 1
