"""Learn all that is known of single words from the unlabelled texts."""

from collections import Counter

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.compiler.dictionaries import read_entries
from turk_tfidf.morphology.compiler.grammar import Grammar, lemma_of
from turk_tfidf.morphology.compiler.weights import Weights, root_name

from .discovery import find_common_words, find_derived, find_look_alikes, find_words
from .frequencies import estimate, letter_model
from .labelled import FormLabels
from .model import Model, best_of
from .names import find_names
from .texts import OPINION_WEIGHT, RECENT_WEIGHT, Texts, WordCounts, weighted


def learn_words(grammar: Grammar, texts: Texts, known: FormLabels) -> Weights:
    headwords = {(lemma_of(entry.headword), entry.pos) for entry, _ in grammar.entries}
    listed = {lemma for lemma, pos in headwords if pos == tags.PROPN}
    weights = Weights(
        roots={
            root_name(lemma, pos): (-11.0 if pos in (tags.NOUN, tags.ADJ, tags.VERB) else -8.0,) * 3
            for lemma, pos in headwords
            if pos != tags.PROPN
        },
        letters=letter_model(sorted({lemma for lemma, pos in headwords if pos != tags.VERB})),
        suffixes={arc.label: -2.0 for arcs in grammar.arcs for arc in arcs},
    )

    def common_words() -> Model:
        return Model(grammar, weights, unseen_names=False)

    # Lower-case words first: they say what is common, which then shows up the names.
    model = common_words()
    # Words and names are found in edited text alone; opinions only add to their frequencies.
    counts = WordCounts.of(texts.edited, model)
    edited = counts.words + weighted(WordCounts.of(texts.recent, model).words, RECENT_WEIGHT - 1)
    opinions = weighted(WordCounts.of(texts.opinions, model).words, OPINION_WEIGHT)
    lower = {word: count for word, count in edited.items() if word.islower() and count > 1}
    estimate(model, lower, {}, weights, known)
    weights.found_words = find_derived(common_words(), counts, known)
    for entry in read_entries(weights.found_words, "derived words"):
        weights.roots[root_name(entry.headword, entry.pos)] = (-13.0,) * 3
    estimate(common_words(), lower, {}, weights, known)

    names = find_names(common_words(), counts, listed)
    weights.found_words += [f"{name} [P:Noun,Prop]" for name in names if name not in listed]
    weights.roots |= {root_name(name, tags.PROPN): (-16.0, -12.0, -14.0) for name in names}
    # A name starts with the suffixes of a noun, which it seldom takes without an apostrophe.
    for label in [label for label in weights.suffixes if label.startswith("Prop>")]:
        like_noun = weights.suffixes.get(label.replace("Prop>", "Noun>"), -9.0)
        weights.suffixes[label] = like_noun - (0 if label.endswith(".") else 3)
    model = Model(grammar, weights)
    # What reads only as something far-fetched is a slip, and must not make that less so.
    opinions = Counter(
        {word: n for word, n in opinions.items() if best_of(model.candidates(word)).score > -19}
    )
    weights.common_words = find_common_words(model, edited + opinions)
    model = Model(grammar, weights)
    weights.found_words += find_words(model, counts) + find_look_alikes(model, counts.words)
    estimate(Model(grammar, weights), edited + opinions, opinions, weights, known)
    used = {name.rpartition(" ")[0] for name in weights.roots}
    weights.found_words = [line for line in weights.found_words if line.partition(" ")[0] in used]
    return weights
