"""The recent articles, and their model-labelled names and tags."""

from pathlib import Path

from turk_tfidf.names.tagger import KINDS

from .sources import Record, part_of

Articles = list[Record]
LABELS = Path(__file__).with_name("names") / "labels"


def recent(data: Path, *, held_out: bool = False) -> Articles:
    return part_of(data, "recent", held_out=held_out)


def labelled(data: Path, part: str) -> Articles:
    """The articles of "train", "dev" or "test", with their "names" and "keywords"."""
    by_id = {article["id"]: article for article in recent(data, held_out=part != "train")}
    found = []
    for line in (LABELS / f"{part}.tsv").read_text(encoding="utf-8").splitlines():
        identifier, *cells = line.split("\t")
        if identifier in by_id:
            *of_kinds, tags = (cell.split("; ") if cell else [] for cell in cells)
            pairs = zip(KINDS, of_kinds, strict=True)
            names = [(kind, name.split("|")) for kind, some in pairs for name in some]
            found.append(by_id[identifier] | {"names": names, "keywords": tags})
    return found
