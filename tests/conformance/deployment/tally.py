"""Counts what kafkalint claims, and where a claim differs from the real tool."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Tally:
    claimed: int = 0
    unknown: int = 0
    disagreements: list[str] = field(default_factory=list)

    def compare(self, what: str, ours: Any, real: Any) -> None:
        """None is an unknown, and an ellipsis in a text stands for an unknown part."""
        if ours is None:
            self.unknown += 1
        elif isinstance(ours, str) and "…" in ours:
            self.unknown += 1
            pattern = ".*".join(map(re.escape, ours.split("…")))
            self.require(what, isinstance(real, str) and re.fullmatch(pattern, real, re.DOTALL) is not None, ours, real)
        else:
            self.claimed += 1
            self.require(what, ours == real, ours, real)

    def compare_settings(self, what: str, ours: Mapping[str, Any], is_open: bool, real: Mapping[str, Any]) -> None:
        """Settings that are not open also claim that there are no others."""
        for key in sorted({*ours, *real}):
            if key in ours:
                self.compare(f"{what} {key}", ours[key]["value"], real.get(key))
            elif is_open:
                self.unknown += 1
            else:
                self.require(f"{what} {key}", False, "nothing", real[key])

    def require(self, what: str, holds: bool, ours: Any, real: Any) -> None:
        if not holds:
            self.disagreements.append(f"{what}: kafkalint has {ours!r}, the tool has {real!r}")

    def add(self, other: "Tally") -> None:
        self.claimed += other.claimed
        self.unknown += other.unknown
        self.disagreements += other.disagreements

    def share_claimed(self) -> float:
        return self.claimed / (self.claimed + self.unknown)

    def __str__(self) -> str:
        return f"{self.claimed} values claimed, {self.unknown} unknown, {len(self.disagreements)} disagreements"
