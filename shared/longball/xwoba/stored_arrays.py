"""A model's arrays as bytes, which load without running any code."""

import io
from dataclasses import dataclass, fields
from typing import Self

import numpy as np


@dataclass(frozen=True, eq=False)
class StoredArrays:
    """For a dataclass whose every field is an array."""

    def to_bytes(self) -> bytes:
        saved = io.BytesIO()
        np.savez_compressed(saved, **{f.name: getattr(self, f.name) for f in fields(self)})
        return saved.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        return cls(**np.load(io.BytesIO(saved), allow_pickle=False))
