"""Rebuilds turk_tfidf/data/lemmas: word frequencies first, then the choice in context."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.build import build
from turk_tfidf.morphology.assembly import LEMMA_DATA, Grammar, Weights

from .choice import INVENTED, fit_choice
from .company import learn_company
from .labelled import form_biases, read_form_labels, read_news_labels, read_sentences
from .model import Model
from .news import read_news, save_chunks
from .treebanks import Sentence, read_treebanks
from .words import learn_words

SEED = 1928


def learn_without_treebanks(
    grammar: Grammar, weights: Weights, news: dict[str, str]
) -> tuple[Model, NDArray[np.float32], dict[str, list[Sentence]]]:
    """The model, the weights from the news and the labelled sources that `fit_choice` needs."""
    model = Model(grammar, weights)
    model = model.with_biases(form_biases(model, read_form_labels()))
    sources = {INVENTED: read_sentences(), "news": read_news_labels(news)}
    return model, learn_company(model, list(news.values()), SEED), sources


def main(data: Path) -> None:
    news = read_news(data)
    grammar = Grammar.compile()
    weights = learn_words(grammar, list(news.values()), read_form_labels())
    model, company, sources = learn_without_treebanks(grammar, weights, news)
    weights.biases, context = fit_choice(model, company, sources | read_treebanks(data))
    weights.save()
    used = context.nonzero()[0]
    steps = np.diff(used, prepend=0).astype(np.uint16)
    np.savez_compressed(LEMMA_DATA / "context.npz", steps=steps, weights=context[used])
    save_chunks(list(news.values()))
    build()
