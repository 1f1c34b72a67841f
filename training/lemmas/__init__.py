"""Learns the files of turk_tfidf/data/lemmas: word frequencies, then the choice in context."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.morphology.compiler.grammar import Grammar
from turk_tfidf.morphology.compiler.weights import Weights

from .choice import INVENTED, fit_choice
from .company import learn_company
from .labelled import (
    form_biases,
    read_context_labels,
    read_form_labels,
    read_news_labels,
    read_sentences,
)
from .model import Model
from .texts import Texts, save_frequent_words
from .treebanks import Sentence, read_treebanks
from .words import learn_words

SEED = 1928


def learn_without_treebanks(
    grammar: Grammar, weights: Weights, data: Path
) -> tuple[Model, NDArray[np.float32], dict[str, list[Sentence]]]:
    """The model, the weights from the texts and the labelled sources that `fit_choice` needs."""
    model = Model(grammar, weights)
    model = model.changed(form_biases(model, read_form_labels()))
    texts = Texts.read(data)
    sources = {
        INVENTED: read_sentences(),
        "news": read_news_labels(texts.news),
        "contexts": read_context_labels(data),
    }
    return model, learn_company(model, texts.edited + 3 * texts.opinions, SEED), sources


def train(data: Path, into: Path, grammar: Grammar) -> None:
    texts = Texts.read(data)
    weights = learn_words(grammar, texts, read_form_labels())
    model, company, sources = learn_without_treebanks(grammar, weights, data)
    weights.biases, weights.context = fit_choice(model, company, sources | read_treebanks(data))
    weights.save(into)
    save_frequent_words(texts, into)
