"""Making routes of plain functions."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import BaseModel

from fourply.lab.state import Lab

Function = TypeVar("Function", bound=Callable[..., Any])


class Route:
    """A function that takes `question`, `lab` or both. One that yields is a stream."""

    def __init__(
        self, name: str, function: Callable[..., Any], needs_kernels: bool, is_timed: bool
    ) -> None:
        self.is_timed = is_timed  # by the lab's limit, and not only by limits of its own
        self.name, self.function, self.needs_kernels = name, function, needs_kernels
        self._types = get_type_hints(function)
        answer = self._types.pop("return")
        self.question_type: type[BaseModel] | None = self._types.get("question")
        self.is_stream = bool(get_args(answer))
        self.answer_type: type[BaseModel] = get_args(answer)[0] if self.is_stream else answer

    def answers(self, question: BaseModel | None, lab: Lab) -> Generator[BaseModel]:
        arguments = {"question": question, "lab": lab}
        result = self.function(**{name: arguments[name] for name in self._types})
        yield from result if self.is_stream else [result]


class Routes(list[Route]):
    def post(
        self, path: str, *, needs_kernels: bool = False, is_timed: bool = True
    ) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            self.append(Route(path.removeprefix("/"), function, needs_kernels, is_timed))
            return function

        return register

    get = post  # for a function that takes no question
