"""The one way out: a file or standard output, in any format."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, cast, get_args

from ..errors import InputError
from .documents import OutputFormat
from .paths import user_path
from .saving import complete_file
from .sources import PathLike
from .terminal import Payload, StandardOutput
from .writers import delimited, excel, lines, table
from .writers.base import Part, Row, Writer

_ENDINGS = {name: name for name in get_args(OutputFormat)} | {"ndjson": "jsonl"}
_PACKABLE = ("jsonl", "txt", "fasttext")
_PAYLOADS: dict[str, Payload] = {
    "table": "screen", "json": "json", "jsonl": "json", "xlsx": "binary", "parquet": "binary",
}  # fmt: skip
_ROWS_IN_A_PART = 50_000


@dataclass(frozen=True)
class Output:
    path: Path | None  # None for standard output
    writer: Writer
    payload: Payload = "text"

    @classmethod
    def choose(
        cls, path: PathLike | None, format: str | None = None, default: OutputFormat = "table"
    ) -> "Output":
        """`format`, else the one that the path's ending names, else `default`."""
        if format not in (None, *get_args(OutputFormat)):
            choices = ", ".join(get_args(OutputFormat))
            raise InputError(f'No output format is called "{format}". Use {choices}.')
        if path is None or path == "-":
            if format in ("xlsx", "parquet") and sys.stdout.isatty():
                raise InputError(f"A terminal cannot show {format}. Add -o NAME.{format}.")
            format = format or default
            return cls(None, _writer(format, packed=False), _PAYLOADS.get(format, "text"))
        name = Path(path).name.lower()
        packed = name.endswith(".gz")
        format = format or _ENDINGS.get(name.removesuffix(".gz").rpartition(".")[2])
        if format is None or (packed and format not in _PACKABLE):
            raise InputError(
                f"{path}: no format has this ending. Use .jsonl, .csv, .xlsx, .parquet, .json, "
                ".tsv, .txt, .jsonl.gz or .txt.gz, or name one with --format."
            )
        return cls(user_path(path), _writer(format, packed=packed))

    def write_parts(self, parts: Iterable[Part], scratch: Path | None = None) -> None:
        if self.path:
            with complete_file(self.path, scratch) as file:
                self.writer.join(parts, file)
            return
        sys.stdout.flush()
        stream = cast(IO[bytes], StandardOutput(self.payload))
        self.writer.join(parts, stream)

    def write_rows(self, rows: list[Row], header: Sequence[str] = ()) -> None:
        """For results that are already at hand. Without any rows, a table still has its header."""
        starts = range(0, max(len(rows), 1), _ROWS_IN_A_PART)
        runs = (rows[start : start + _ROWS_IN_A_PART] for start in starts)
        self.write_parts(partial(bytes, self.writer.encode(run, header)) for run in runs)


def _writer(format: str, *, packed: bool) -> Writer:
    if format == "parquet":
        from .writers.parquet import Parquet

        return Parquet()
    writers: dict[str, Writer] = {
        "table": table.ScreenTable(),
        "jsonl": lines.JsonLines(packed),
        "json": lines.JsonArray(),
        "txt": lines.PlainLines(packed),
        "fasttext": lines.FastText(packed),
        "csv": delimited.Delimited(";"),
        "tsv": delimited.Delimited("\t"),
        "xlsx": excel.Excel(),
    }
    return writers[format]
