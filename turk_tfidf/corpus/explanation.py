"""One score, laid out so that a reader can check it by hand."""

from dataclasses import dataclass

from ..scoring.weighted import Weighted


@dataclass(frozen=True)
class Explanation:
    """Each number behind one score: score = tf × idf ÷ norm."""

    term: str
    count: int
    max_count: int
    documents: int
    df: int
    tf: float
    idf: float
    norm: float
    score: float
    note: str = ""

    def __str__(self) -> str:
        product = "TF × IDF" if self.norm == 1 else f"TF × IDF ÷ {self.norm:.6g} (the norm)"
        lines = [
            f"term       {self.term}",
            f"count      {self.count}",
            f"max count  {self.max_count}",
            f"N          {self.documents}",
            f"df         {self.df}",
            f"TF         {self.tf:.6g}",
            f"IDF        {self.idf:.6g}",
            f"score      {self.score:.6g} = {product}",
            self.note,
        ]
        return "\n".join(lines).rstrip()


def explain(weighted: Weighted, term: str, row: int, note: str) -> Explanation:
    found, weighting = weighted.of_term(term, row), weighted.weighting
    df, tf, idf, score = found.df.item(), found.tf.item(), found.idf.item(), found.score.item()
    if df == 0 and not note and weighting.idf in ("plain", "plain_plus_one"):
        note = "No document counted for the IDF has this term, so its IDF takes df = 1."
    norm = tf * idf / score if weighting.norm and score else 1.0
    count, most = found.term_count.item(), found.max_count.item()
    return Explanation(term, count, most, weighted.documents, df, tf, idf, norm, score, note)
