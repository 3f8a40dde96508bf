"""How bad input is reported."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class InputError(Exception):
    """Every problem that was found in the input. The command line exits with 2."""

    def __init__(self, problems: Iterable[Problem], advice: str = "") -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join([*map(str, self.problems), advice]).rstrip())


def input_error(file: object, message: str, line: int = 0) -> InputError:
    return InputError([Problem(Place(str(file), line), message)])


def suggestion(word: str, known: Iterable[str]) -> str:
    closest = difflib.get_close_matches(word, list(known), n=1)
    return f"; did you mean '{closest[0]}'?" if closest else ""
