"""Puts written words in the place of lemmas, when lemmas or casefolding are switched off."""

import numpy as np

from ..morphology.forms import NUMBER_LOOK, FormTable
from ..text.casing import casefold, casefold_foreign, with_case_of
from ..text.cleaning import clean
from .pipeline import Block


class Speller:
    def __init__(self, forms: FormTable, lemmas: bool, lower_case: bool, entities: bool) -> None:
        self._forms = forms
        self._lemmas = lemmas
        self._lower_case = lower_case
        self._entities = entities
        self._numbers: dict[str, int] = {}
        self.names: list[str] = []

    def respell(self, block: Block) -> Block:
        _, first, inverse = np.unique(block.reading, return_index=True, return_inverse=True)
        columns = (column[first].tolist() for column in (block.form, block.lemma, block.look))
        numbers = np.fromiter(map(self._number, *columns), np.intc, len(first))
        return block._replace(lemma=numbers[inverse])

    def _number(self, form: int, lemma: int, look: int) -> int:
        name = self._forms.lemmas[lemma]
        if look < NUMBER_LOOK:
            written = clean(self._forms.texts[form], entities=self._entities)
            if self._lemmas:
                name = with_case_of(written, name)
            elif self._lower_case:
                # The lemma knows whether a capital I is Turkish.
                is_foreign = "I" in written and name.startswith(
                    casefold_foreign(written)[: len(name)]
                )
                name = casefold_foreign(written) if is_foreign else casefold(written)
            else:
                name = written
        if name not in self._numbers:
            self._numbers[name] = len(self.names)
            self.names.append(name)
        return self._numbers[name]
