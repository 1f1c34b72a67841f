"""From a task's result for each document to the rows of an output."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ..files.documents import Document
from ..files.writers.base import Row, Shape, Writer


class Task(Protocol):
    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        """For each document, at least one row, and just one unless the shape is made of cells."""


def rows(task: Task, documents: Sequence[Document], shape: Shape, *, keep_text: bool) -> list[Row]:
    made = []
    for document, results in zip(documents, task.results(documents, shape), strict=True):
        front = _front(document, shape, keep_text)
        for name in [name for name in front if name in results[0] and name != "id"]:
            # The user's own "keywords" column is kept beside ours.
            free = f"input_{name}"
            while free in front:
                free = f"input_{free}"
            front = {free if key == name else key: value for key, value in front.items()}
        for result in results:
            made.append(front | result)
            if shape == "screen":
                front = dict.fromkeys(front)
    return made


def _front(document: Document, shape: Shape, keep_text: bool) -> Row:
    if shape == "labelled" and document.label:
        return {"label": "__label__" + "_".join(document.label.split())}
    if shape in ("bare", "labelled"):
        return {}
    front = {"id": document.id}
    if shape != "screen":
        front |= document.columns
        # An "id" or a "text" is left among the columns when the user chose another for the role.
        if "id" in document.columns:
            front |= {"id": document.id, "input_id": document.columns["id"]}
    if keep_text:
        front |= {"input_text": front["text"]} if "text" in front else {}
        front["text"] = document.text
    return front


@dataclass(frozen=True)
class WriteRows:
    """The job of every command that gives a result for each document."""

    task: Task
    writer: Writer
    keep_text: bool = False

    def encode(self, documents: list[Document]) -> bytes:
        shape = self.writer.shape
        return self.writer.encode(rows(self.task, documents, shape, keep_text=self.keep_text))


@dataclass(frozen=True)
class ReturnRows:
    """The same for a Python caller, who gets the user's values in their own types."""

    task: Task
    keep_text: bool = False

    def encode(self, documents: list[Document]) -> bytes:
        return pickle.dumps(rows(self.task, documents, "nested", keep_text=self.keep_text))
