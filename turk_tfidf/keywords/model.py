"""The ranker: a network with one hidden layer, from a candidate's features to its log odds."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..files import saved
from .usage import DATA

SHIPPED_MODEL = DATA / "ranker.model"
_KIND, _VERSION = "keyword model", 2
_ARRAYS = ("mean", "scale", "hidden", "hidden_bias", "output")

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]


def _features_of_first_release() -> tuple[str, ...]:
    return _distinct((DATA / "features-0.1.0.txt").read_text(encoding="utf-8").split())


def _distinct(names: list[str]) -> tuple[str, ...]:
    """0.1.0 gave one name to two features. The later, a habit in news, keeps it."""
    if names.count("last_word_in_headline") == 2:
        names[names.index("last_word_in_headline")] = "ends_in_headline"
    return tuple(names)


@dataclass(frozen=True, eq=False)
class KeywordModel:
    """log odds = output · relu(hidden · (features − mean) ÷ scale + hidden_bias)"""

    mean: Floats
    scale: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    # The name of each column of `hidden`.
    features: tuple[str, ...] = field(default_factory=_features_of_first_release)
    # The log odds below which a phrase is left out, if they mean the same in every article.
    floor: float = -math.inf

    def __setstate__(self, state: dict[str, Floats]) -> None:
        """A pickle of 0.1.0 has the arrays alone."""
        own = {name: state[name] for name in (*_ARRAYS, "features", "floor") if name in state}
        vars(self).update(vars(KeywordModel(**own)))  # type: ignore[arg-type]

    def for_features(self, names: tuple[str, ...]) -> "KeywordModel":
        """With these columns. A new one has no weight, and one left out counts as its mean."""
        place = {name: at for at, name in enumerate(self.features)}
        columns = [place.get(name, len(place)) for name in names]
        mean = np.append(self.mean, np.float32(0))[columns]
        scale = np.append(self.scale, np.float32(255))[columns]
        hidden = np.pad(self.hidden, [(0, 0), (0, 1)])[:, columns]
        return KeywordModel(mean, scale, hidden, self.hidden_bias, self.output, names, self.floor)

    @classmethod
    def mean_of(cls, models: "Sequence[KeywordModel]") -> "KeywordModel":
        """One wider network whose log odds are the mean of theirs. They share their features."""
        mean, scale = models[0].mean, models[0].scale
        return cls(
            mean,
            scale,
            np.concatenate([m.hidden * scale / m.scale for m in models]),
            np.concatenate(
                [m.hidden_bias + m.hidden @ ((mean - m.mean) / m.scale) for m in models]
            ),
            np.concatenate([m.output / len(models) for m in models]),
            models[0].features,
            models[0].floor,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        arrays = {name: getattr(self, name).ravel() for name in _ARRAYS}
        floor = {"floor": self.floor} if math.isfinite(self.floor) else {}
        saved.save(path, _KIND, _VERSION, {"features": self.features, **floor}, arrays)

    @classmethod
    def of(cls, model: "KeywordModel | str | os.PathLike[str] | None") -> "KeywordModel":
        """The model itself, the one saved at a path, or the shipped one."""
        if isinstance(model, str | os.PathLike):
            return cls.load(model)
        if not isinstance(model, KeywordModel | None):
            raise InputError(
                f"model={model!r:.60}: give a KeywordModel, or the path of a saved one."
            )
        return model or _shipped_model()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "KeywordModel":
        with saved.load(path, _KIND, _VERSION) as (values, arrays):
            names = _distinct(list(map(str, values["features"])))
            width, units = len(names), len(arrays["output"])
            shapes = (width, width, (units, width), units, units)
            mean, scale, hidden, bias, output = parts = [
                arrays[name].astype(np.float32).reshape(shape)
                for name, shape in zip(_ARRAYS, shapes, strict=True)
            ]
            is_sound = all(np.isfinite(part).all() for part in parts) and scale.all()
            if not is_sound or len(set(names)) < width:
                raise ValueError("a weight is out of range")
            floor = float(values.get("floor", -math.inf))
            return cls(mean, scale, hidden, bias, output, names, floor)


@cache
def _shipped_model() -> KeywordModel:
    return KeywordModel.load(SHIPPED_MODEL)


# BLAS starts threads for a larger product, and they spin between one article and the next.
_BLOCK_ROWS = 16


class Ranker:
    """A model's weights, scaled so that every sum is a whole number that a float holds exactly.

    A matrix product adds in an order that depends on the machine. With no rounding, an article
    gets the same ranks on each.
    """

    def __init__(self, model: KeywordModel) -> None:
        hidden = model.hidden.astype(np.float64) / model.scale
        bias = model.hidden_bias - hidden @ model.mean
        factor = 2**23.9 / (255 * np.abs(hidden).sum(1) + np.abs(bias) + 1e-9)
        output = model.output / factor
        self._unit = float(np.abs(output).sum() / 2**28) or 1.0
        self._hidden = np.ascontiguousarray(np.rint(hidden.T * factor), np.float32)
        self._bias = np.rint(bias * factor).astype(np.float32)
        self._output = np.rint(output / self._unit)
        self._mean = np.rint(model.mean)

    def log_odds(self, rows: Bytes) -> NDArray[np.float64]:
        """For each row of features."""
        count, width = rows.shape
        blocks = np.zeros((math.ceil(count / _BLOCK_ROWS), _BLOCK_ROWS, width), np.float32)
        blocks.reshape(-1, width)[:count] = rows
        active = blocks @ self._hidden
        active += self._bias
        odds: NDArray[np.float64] = np.maximum(active, 0, out=active) @ self._output
        return odds.ravel()[:count] * self._unit

    def contributions(self, rows: Bytes, headings: list[str]) -> dict[str, NDArray[np.float64]]:
        """How much lower the log odds would be if each heading's features were just average."""
        odds, under = self.log_odds(rows), np.array(headings)
        return {
            heading: odds - self.log_odds(np.where(under == heading, self._mean, rows))
            for heading in dict.fromkeys(headings)
        }


@lru_cache(8)
def ranker_for(model: KeywordModel, names: tuple[str, ...]) -> Ranker:
    return Ranker(model.for_features(names))
