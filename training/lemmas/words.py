"""Learn all that is known of single words from the unlabelled news."""

import lzma

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.adapter.dictionaries import read_entries
from turk_tfidf.morphology.assembly import LEMMA_DATA, Grammar, Weights, lemma_of, root_name
from turk_tfidf.morphology.forms import CONTENT_POS

from .discovery import find_derived, find_names, find_words
from .frequencies import estimate, letter_model, reader_for
from .labelled import FormLabels
from .news import WordCounts


def learn_words(grammar: Grammar, texts: list[str], known: FormLabels) -> Weights:
    headwords = {(lemma_of(entry.headword), entry.pos) for entry, _ in grammar.entries}
    listed = {lemma for lemma, pos in headwords if pos == tags.PROPN}
    weights = Weights(
        letters=letter_model(sorted({lemma for lemma, pos in headwords if pos != tags.VERB})),
        suffixes={arc.label: -2.0 for arcs in grammar.arcs for arc in arcs},
    )
    reader = reader_for(grammar, weights, unseen_names=False)
    counts = WordCounts.of(texts, reader)
    (LEMMA_DATA / "forms.txt.xz").write_bytes(
        lzma.compress("\n".join(sorted(counts.written)).encode())
    )

    # Lower-case words first: they say what is common, which then shows up the names.
    lower = {word: count for word, count in counts.words.items() if word.islower() and count > 1}
    weights.roots = {
        root_name(lemma, pos): (-11.0 if pos in CONTENT_POS else -8.0,) * 3
        for lemma, pos in headwords
        if pos != tags.PROPN
    }
    estimate(reader_for(grammar, weights, unseen_names=False), lower, weights, known)
    weights.found_words = find_derived(
        reader_for(grammar, weights, unseen_names=False), counts, known
    )
    weights.roots |= {
        root_name(entry.headword, entry.pos): (-13.0,) * 3
        for entry in read_entries(weights.found_words, "derived words")
    }
    estimate(reader_for(grammar, weights, unseen_names=False), lower, weights, known)
    names = find_names(reader_for(grammar, weights, unseen_names=False), counts, listed)
    weights.found_words += [f"{name} [P:Noun,Prop]" for name in names if name not in listed]
    weights.roots |= {root_name(name, tags.PROPN): (-16.0, -12.0, -14.0) for name in names}
    weights.suffixes |= {
        arc.label: weights.suffixes.get(arc.label.replace("Prop>", "Noun>"), -9.0)
        - 3 * bool(arc.surface)
        for arcs in grammar.arcs
        for arc in arcs
        if arc.label.startswith("Prop>")
    }
    found = find_words(reader_for(grammar, weights), counts)
    weights.found_words += found
    estimate(reader_for(grammar, weights), counts.words, weights, known)
    used = {name.rpartition(" ")[0] for name in weights.roots}
    weights.found_words = [line for line in weights.found_words if line.partition(" ")[0] in used]
    return weights
