"""The compiled automaton against zeyrek's own walk of its graph, with its faults repaired."""

import random
from types import SimpleNamespace

import pytest
import zeyrek.morphotactics
from zeyrek import rulebasedanalyzer
from zeyrek.attributes import PhoneticAttribute

from turk_tfidf.morphology import tables, tags
from turk_tfidf.morphology.automaton import Automaton
from turk_tfidf.morphology.compiler import dictionaries, tabulate
from turk_tfidf.morphology.compiler.grammar import UNSEEN_WORD, stems_of
from turk_tfidf.morphology.compiler.graph import must_go_on, price_of, private_graph, sounds_of
from turk_tfidf.morphology.compiler.unfolding import LOOSE
from turk_tfidf.morphology.lexicon import Lexicon
from turk_tfidf.morphology.word import letters_of

IRREGULAR = [
    "ben [P:Pron,Pers]", "o [P:Pron,Demons]", "kendi [P:Pron, Reflex]", "birbiri [P:Pron,Quant]",
    "demek", "yemek", "imek [A:NonReciprocal]", "değil [P:Verb]", "mi [P:Ques]", "su", "içeri",
    "zeytinyağı [A:CompoundP3sg;Roots:zeytin-yağ]", "saat [A:InverseHarmony, NoVoicing]",
    "burun [A:LastVowelDrop]", "tıp [A:Voicing, Doubling]", "gelmek [A:Aorist_I]", "aramak",
]  # fmt: skip


@pytest.fixture
def walker(monkeypatch):
    module, graph = private_graph()
    # Each reader of a path's sounds gets its own set, as zeyrek changes the one that it is given.
    own_sounds = property(
        lambda path: set(path.sounds), lambda path, new: setattr(path, "sounds", new)
    )
    monkeypatch.setattr(module.SearchPath, "phonetic_attributes", own_sounds, raising=False)
    monkeypatch.setattr(rulebasedanalyzer, "generate_surface", module.generate_surface)
    monkeypatch.setattr(rulebasedanalyzer, "calculate_phonetic_attributes", sounds_of)
    silent = SimpleNamespace(debug=lambda _: None, warning=lambda _: None)
    monkeypatch.setattr(rulebasedanalyzer, "logger", silent)
    return module, rulebasedanalyzer.RuleBasedAnalyzer(graph)


def inflect(module, analyzer, stem, chance):
    """A word from a random walk, which may be stuck in the middle and so be no word."""
    path, word = module.SearchPath.initial(stem, ""), stem.surface
    for _ in range(25):
        can_end = (
            path.is_terminal and PhoneticAttribute.CannotTerminate not in path.phonetic_attributes
        )
        edges = list(path.current_state.outgoing)
        chance.shuffle(edges)
        if can_end and chance.random() < 0.6:
            break
        for edge in edges:
            surface = module.generate_surface(edge, path.phonetic_attributes)
            path.tail = surface + "x"
            steps = [
                p for p in analyzer.advance(path) if p.transitions[-1].lexical_transition is edge
            ]
            if steps:
                path, word = steps[0], word + surface
                break
    return word


def is_complete(path):
    """zeyrek does not know that some spoken suffixes need letters, or another suffix after them."""
    steps = [(step.surface, step.lexical_transition) for step in path.transitions[1:]]
    written = [edge for surface, edge in steps if surface]
    is_silent = any(price_of(edge) for surface, edge in steps if not surface)
    return not is_silent and not (written and must_go_on(written[-1]))


def zeyreks_parses(module, analyzer, stems, word):
    return {
        (stem.surface, *(step.morpheme.id_ for step in path.transitions[1:]))
        for stem in stems
        if word.startswith(stem.surface)
        for path in analyzer.search([module.SearchPath.initial(stem, word[len(stem.surface) :])])
        if is_complete(path)
    }


def test_same_parses_on_generated_inflections(walker):
    chance = random.Random(7)
    lines = chance.sample(dictionaries.zeyrek_lines("master-dictionary"), 150) + 4 * IRREGULAR
    automaton = Automaton(tables.shipped("lexicon"))
    starts = {name: int(state) for name, state in tables.shipped("lexicon").pairs("starts")}
    parsed = 0
    for entry in dictionaries.read_entries(lines, "test"):
        stems = [s for s in stems_of(entry, UNSEEN_WORD, starts) if s.state != starts[LOOSE]]
        stems, own = tabulate.in_table_order(stems), tables.Tables()
        tabulate.put_stems(own, stems, {})
        lexicon = Lexicon(own, automaton, {})
        words = [inflect(*walker, chance.choice(entry.stems), chance) for _ in range(4)]
        # And near misses, which neither may accept alone.
        words += [word[:-1] for word in words[:2]] + [words[0] + chance.choice("aeıinl")]
        for word in words:
            letters, readings = letters_of(word), []
            lexicon.parse(letters, tags.LOWER, readings)
            ours = {
                (stems[r.stem].surface, *(name for s in r.suffixes for name in s.morphemes))
                for r in readings
                if r.diacritics == letters.diacritics
            }
            assert ours == zeyreks_parses(*walker, entry.stems, word), word
            parsed += bool(ours)
    assert parsed > 700


def test_zeyrek_is_left_unchanged_for_other_code():
    before = len(zeyrek.morphotactics.noun_S.outgoing), zeyrek.morphotactics.generate_surface
    private_graph.__wrapped__()
    assert (
        len(zeyrek.morphotactics.noun_S.outgoing),
        zeyrek.morphotactics.generate_surface,
    ) == before
