"""Shells, notebooks and drives of Windows. What a test cannot have there or here is mocked."""

import errno
import io
import json
import os
import runpy
import sys
from pathlib import Path

import pytest

import turk_tfidf as tt
from turk_tfidf.cli import main
from turk_tfidf.files import terminal

TEXT = "Işık çağı 😀"


@pytest.fixture
def piped(monkeypatch):
    """The bytes that the command sends down two pipes on Windows, to this kind of reader."""
    for name in ("PAGER", "JPY_PARENT_PID", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(terminal, "_ON_WINDOWS", True)
    monkeypatch.setattr(terminal, "_is_pipe", lambda stream: True)

    def command(reader, page, *words, stdin=b""):
        if reader == "notebook":
            for name, value in {"TERM": "xterm-color", "PAGER": "cat", "GIT_PAGER": "cat"}.items():
                monkeypatch.setenv(name, value)
        monkeypatch.setattr("locale.getpreferredencoding", lambda _: page)
        monkeypatch.setattr(terminal, "_shows_messages_in_a_console", lambda: reader == "shell")
        monkeypatch.setattr("os.device_encoding", lambda _: page)
        out, err = (io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True) for _ in range(2))
        given = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)), "ascii")
        with monkeypatch.context() as streams:
            for name, stream in {"stdin": given, "stdout": out, "stderr": err}.items():
                streams.setattr(sys, name, stream)
            return main(list(words)), out.buffer.getvalue(), err.buffer.getvalue()

    return command


@pytest.mark.parametrize(
    ("reader", "page", "decoded_as"),
    [("notebook", "cp1254", "cp1254"), ("shell", "cp857", "cp857"), ("program", "cp1254", "utf-8")],
)
def test_tables_and_messages_come_as_their_reader_decodes(piped, reader, page, decoded_as):
    _, out, err = piped(reader, page, "preprocess", "--text", TEXT, "--format", "table")
    assert ("ışık çağ" in out.decode(decoded_as), err) == (True, b"")
    assert "ışık.txt" in piped(reader, page, "preprocess", "ışık.txt")[2].decode(decoded_as)


@pytest.mark.parametrize(("reader", "page"), [("notebook", "cp1252"), ("shell", "cp437")])
def test_json_survives_any_code_page(piped, reader, page):
    _, out, err = piped(reader, page, "preprocess", "--text", TEXT, "--keep-text")
    assert (json.loads(out.decode(page))["text"], err) == (TEXT, b"")


@pytest.mark.parametrize(("page", "format"), [("cp857", "csv"), ("cp437", "table")])
def test_what_cannot_survive_stays_utf_8_and_names_the_way_out(piped, page, format):
    _, out, err = piped("shell", page, "preprocess", "--text", TEXT, "--format", format)
    assert "ışık çağ" in out.decode()
    assert b"with -o" in err


def test_letters_lost_in_a_pipe_are_refused(piped):
    lost = "Başkan bugün şehirde konuştu".encode("ascii", "replace")
    code, out, err = piped("shell", "cp857", "preprocess", stdin=lost)
    assert (code, out) == (1, b"")
    assert b"Name the file" in err
    whole = b"Kitap nerede? Masada: https://a.com/watch?v=1"
    assert json.loads(piped("shell", "cp857", "preprocess", stdin=whole)[1])["terms"][0] == "kitap"


def test_the_command_runs_inside_a_notebook(monkeypatch):
    """As under `%run -m turk_tfidf`, where standard output takes only text."""
    monkeypatch.setattr(sys, "argv", ["turk_tfidf", "preprocess", "--text", TEXT])
    monkeypatch.setattr(sys, "stdout", out := io.StringIO())
    with pytest.raises(SystemExit, match="0"):
        runpy.run_module("turk_tfidf", run_name="__main__")
    assert json.loads(out.getvalue())["terms"] == ["ışık", "çağ"]


def invalid(*_):
    raise OSError(errno.EINVAL, "Invalid argument")


def test_an_invalid_argument_from_a_file_is_no_closed_pipe(run, monkeypatch):
    monkeypatch.setattr("os.fsync", invalid)
    result = run("preprocess", "--text", TEXT, "-o", "out.jsonl")
    assert (result.code, "OneDrive" in result.err) == (1, True)


@pytest.mark.parametrize(("is_pipe", "code"), [(True, 141), (False, 1)])
def test_from_standard_output_it_is_one_only_on_a_pipe(monkeypatch, is_pipe, code):
    class Failing(io.BytesIO):
        write = invalid

    monkeypatch.setattr(terminal, "_is_pipe", lambda stream: is_pipe)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Failing(), "utf-8"))
    assert main(["preprocess", "--text", TEXT]) == code


def test_a_drive_that_numbers_no_file(run, monkeypatch):
    stat = Path.stat

    def unnumbered(path, **options):
        fields, others = stat(path, **options).__reduce__()[1]
        return os.stat_result((fields[0], 0, *fields[2:]), others)

    for name in ("in.jsonl", "out.jsonl"):
        Path(name).write_bytes(b'{"text": "kitaplar"}')
        os.utime(name, (1e9, 1e9))
    monkeypatch.setattr(Path, "stat", unnumbered)
    assert run("preprocess", "in.jsonl", "-o", "out.jsonl").code == 0
    assert "part of the input" in run("preprocess", "in.jsonl", "-o", "./in.jsonl").err


def test_a_tilde_is_the_home_folder_only_before_a_slash(run, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    Path("~taslak.txt").write_bytes(b"kitaplar")
    assert run("index", "~taslak.txt", "-o", "~/h.index").code == 0
    assert len(tt.Corpus.load(tmp_path / "home" / "h.index")) == 1
    assert (
        run("search", "~/h.index", "kitap", "--format", "jsonl").records[0]["id"] == "~taslak.txt"
    )
