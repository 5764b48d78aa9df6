"""A submission that gives no answer at all, and what that is called."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from fourply.grading.adapting.errors import (
    AdapterError,
    ImpossibleGridError,
    MissingNameError,
    WrongResultError,
)
from fourply.grading.checks.cases import LOAD
from fourply.grading.findings import Code, Finding, Part
from fourply.support.classroom import LibraryLockedError
from fourply.support.errors import suggestion
from fourply.workers.faults import FaultReason, without_own_frames

FUNCTIONS = {Part.SEARCH: "create_ab_minimax_player", Part.EVALUATION: "eval_fn"}
_PARAMETERS = {
    Part.SEARCH: "eval_fn, depth_cutoff",
    Part.EVALUATION: "board, max_player, player_up",
}

_MAIN = 'under if __name__ == "__main__":'

_LIBRARY = (
    "Fourply's searches, Engine, Solver and presets are switched off here, and that includes "
    "ab_minimax and create_ab_minimax_player from fourply.course. Write yours in this file, and "
    f"put any experiments with them {_MAIN}"
)
_LOADING = f"The file must run from top to bottom. Fix that line, or put trial code {_MAIN}"
_CRASH = "Call the function on this board yourself, and start from the last line of the traceback."
_SYNTAX = "Python cannot read the file. Look at that line, and at the one before it."
_CAUSES: dict[str, str] = {
    "SyntaxError": _SYNTAX,
    "IndentationError": _SYNTAX,
    "TabError": "The file mixes tabs and spaces. Have your editor turn the tabs into spaces.",
    "ModuleNotFoundError": "Hand in every file of yours that it imports, and check the name.",
    "UnreadableError": "None of its code could be read.",
    "NotImplementedError": "This function is still to be written.",
    "RecursionError": "The recursion never ends. Search board.play(move), with depth - 1.",
    "InputReadError": "Nobody is there to type while the file is checked.",
    "SystemExit": "The checker has to go on calling your functions.",
    "MemoryError": "Something grows without end. Look for a loop that keeps adding to a list.",
    FaultReason.OUTPUT_FLOOD: "Remove the calls of print, and see that every loop ends.",
}
_CAUSES[FaultReason.MEMORY] = _CAUSES["MemoryError"]
_SLOW = {
    None: f"Code outside any function runs as the file loads. Put games and loops {_MAIN}",
    Part.SEARCH: "Look for a loop that never ends, or a depth that never reaches its cut-off.",
    Part.EVALUATION: "Look for a loop that never ends. An eval_fn should not search or wait.",
}
# Behind an adapter: what each error is called, how its message begins, and its likely cause.
_ADAPTED = {
    MissingNameError.__name__: (
        Code.MISSING_FUNCTION,
        "",
        "Keep the names and the parameters that the assignment gives, spelled just so.",
    ),
    WrongResultError.__name__: (
        Code.CRASH,
        "A function returns something other than what the assignment asks for: ",
        "See that every path through it ends in a return, and with the right number of values.",
    ),
    ImpossibleGridError.__name__: (
        Code.ILLEGAL_MOVE,
        "The search evaluates a board that no legal moves lead to. ",
        "Each side must drop its own piece, in turn, into the lowest empty cell of a column with "
        "room. Before the next move is tried, undo that one or start from a new copy. A copy of a "
        "list of lists must copy each of the inner lists too.",
    ),
}


class Failure(NamedTuple):
    kind: str  # the name of an exception, or a `FaultReason` if the whole worker was lost
    message: str
    evidence: str

    @property
    def lost_worker(self) -> bool:
        return isinstance(self.kind, FaultReason)


def finding_for(failure: Failure, part: Part | None) -> Finding:
    """`part` is the one that was running, or None while the file was loading."""
    message = failure.message
    if failure.kind in _ADAPTED:
        code, start, cause = _ADAPTED[failure.kind]
        message = start + message.partition(f"{failure.kind}: ")[2]
        if code is Code.MISSING_FUNCTION:
            return Finding(code, (part,) if part else tuple(Part), message, cause)
    elif failure.kind == LibraryLockedError.__name__:
        code, cause = Code.USES_LIBRARY_SEARCH, _LIBRARY
        message = message.replace(f"{failure.kind}: ", "")
    elif failure.kind == FaultReason.TIMEOUT:
        code, cause = Code.TIMEOUT, _SLOW[part]
        message = f"{f'The {part}' if part else 'Loading the file'} took too long. {message}"
    else:
        code = Code.CRASH if part else Code.LOAD_ERROR
        cause = _CAUSES.get(failure.kind, _CRASH if part else _LOADING)
    evidence = without_own_frames(failure.evidence)
    return Finding(code, (part,) if part else tuple(Part), message, cause, evidence=evidence)


def adapter_error(failure: Failure) -> AdapterError:
    problem = failure.message.replace(f"{AdapterError.__name__}: ", "").rstrip(".")
    return AdapterError(
        f"The adapter failed, so this submission was not judged. {problem}. That is for the "
        "instructor to fix, and costs the student nothing."
    )


def missing_function(part: Part, filename: str, functions: Iterable[str]) -> Finding:
    name = FUNCTIONS[part]
    others = [other for other in functions if other not in FUNCTIONS.values()]
    near = suggestion(name, others).replace("Did you mean", "Is it the one called")
    return Finding(
        Code.MISSING_FUNCTION,
        (part,),
        f"{filename} has no function {name}.",
        f"Define {name}({_PARAMETERS[part]}) at the top level, spelled just so.{near}",
        rerun=LOAD,
    )
