"""Why something was refused. `templates/shared/problems.html` has the words."""

from msgspec import Struct


class Problem(Struct, frozen=True):
    kind: str
    field: str = ""  # The form field at fault.
    name: str = ""
    least: int = 0
    most: int = 0


class RefusedError(Exception):
    def __init__(self, *problems: Problem) -> None:
        self.problems = list(problems)


def refuse(problems: list[Problem]) -> None:
    if problems:
        raise RefusedError(*problems)
