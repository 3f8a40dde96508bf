"""What a comparison finds."""

from dataclasses import dataclass, field
from typing import Literal

from kernelbind_gen.problems import Problem


@dataclass(frozen=True, order=True)
class Change:
    symbol: str
    """The top-level C name, so a member's change stands under its struct or enum."""
    change: str
    breaks: Literal["abi", "python", ""] = ""


@dataclass(frozen=True)
class Waiting:
    """A new function that the overlay says nothing of."""

    symbol: str
    reason: str
    snippet: str


@dataclass
class Report:
    titles: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    waiting: list[Waiting] = field(default_factory=list)
    stale: list[Problem] = field(default_factory=list)
    changes_files: bool = False
    draft: str = ""
    """The file that a bump writes the waiting functions' entries to."""

    @property
    def breaking(self) -> list[Change]:
        return [change for change in self.changes if change.breaks]
