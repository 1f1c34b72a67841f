"""The ranker: a network with one hidden layer, from a candidate's features to its log odds."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..files import saved
from .arrays import Bytes
from .features import COLUMNS, GROUPS
from .usage import DATA

SHIPPED_MODEL = DATA / "ranker.model"
_KIND, _VERSION = "keyword model", 1
_ARRAYS = ("mean", "scale", "hidden", "hidden_bias", "output")
# As many candidates as stay in the processor's cache.
_CACHED_COLUMNS = 512

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class KeywordModel:
    """log odds = output · relu(hidden · (features − mean) ÷ scale + hidden_bias)"""

    mean: Floats
    scale: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def log_odds(self, features: Bytes) -> NDArray[np.float64]:
        """For each column of features."""
        hidden, bias, output, unit = self._whole_numbers
        odds = np.empty(features.shape[1])
        for start in range(0, len(odds), _CACHED_COLUMNS):
            some = slice(start, start + _CACHED_COLUMNS)
            active = hidden @ features[:, some].astype(np.float32)
            active += bias
            odds[some] = output @ np.maximum(active, 0, out=active).astype(np.float64)
        return odds * unit

    @cached_property
    def _whole_numbers(self) -> tuple[Floats, Floats, NDArray[np.float64], float]:
        """The weights, scaled so that every sum is a whole number that a float holds exactly.

        A matrix product adds in an order that depends on its size. With no rounding, an article
        gets the same scores alone and in any batch.
        """
        hidden = self.hidden.astype(np.float64) / self.scale
        bias = self.hidden_bias - hidden @ self.mean
        factor = 2**23.9 / (255 * np.abs(hidden).sum(1) + np.abs(bias) + 1e-9)
        output = self.output / factor
        unit = float(np.abs(output).sum() / 2**28) or 1.0
        return (
            np.rint(hidden * factor[:, None]).astype(np.float32),
            np.rint(bias * factor).astype(np.float32)[:, None],
            np.rint(output / unit),
            unit,
        )

    def contributions(self, features: Bytes) -> dict[str, NDArray[np.float64]]:
        """How much lower the log odds would be if each group of features were just average."""
        odds = self.log_odds(features)
        result: dict[str, NDArray[np.float64]] = {}
        for heading, names in GROUPS.items():
            rows = [COLUMNS.index(name) for name in names]
            plain = features.copy()
            plain[rows] = np.rint(self.mean[rows, None])
            result[heading] = odds - self.log_odds(plain)
        return result

    @classmethod
    def mean_of(cls, models: "Sequence[KeywordModel]") -> "KeywordModel":
        """One wider network whose log odds are the mean of theirs."""
        mean, scale = models[0].mean, models[0].scale
        return cls(
            mean,
            scale,
            np.concatenate([m.hidden * scale / m.scale for m in models]),
            np.concatenate(
                [m.hidden_bias + m.hidden @ ((mean - m.mean) / m.scale) for m in models]
            ),
            np.concatenate([m.output / len(models) for m in models]),
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        arrays = {name: getattr(self, name).ravel() for name in _ARRAYS}
        saved.save(path, _KIND, _VERSION, {"features": COLUMNS}, arrays)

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
            if tuple(values["features"]) != COLUMNS:
                raise InputError(
                    f"{path}: fitted on other features than this release has. Fit it again."
                )
            width, units = len(COLUMNS), len(arrays["output"])
            shapes = (width, width, (units, width), units, units)
            parts = [
                arrays[name].astype(np.float32).reshape(shape)
                for name, shape in zip(_ARRAYS, shapes, strict=True)
            ]
            if not (all(np.isfinite(part).all() for part in parts) and parts[1].all()):
                raise ValueError("a weight is out of range")
            return cls(*parts)


@cache
def _shipped_model() -> KeywordModel:
    return KeywordModel.load(SHIPPED_MODEL)
