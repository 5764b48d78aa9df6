"""Lines of moves, each with or without a score after it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fourply.formats.forms import Form, Found, Hints, Reading, attempt
from fourply.formats.lines import MAX_LINE, Line, Lines
from fourply.formats.moves import board_of_moves, count_moves
from fourply.support.errors import InputError

_SCORED = re.compile(r"(\S*[^\s,;.]|\[.*\])\s+([+-]?[0-9]{1,3})")
# Moves with one separator, and then a number after another: `4 4 5 3;2`.
_TABLE_ROW = re.compile(r"[0-9]+(?:[ -][0-9]+)+[,;\t] ?[0-9]+|[0-9]+(?:, ?[0-9]+)+[;\t] ?[0-9]+")
_LATER_MOVE_NUMBER = re.compile(r"(?!1[.)])[0-9]{1,3}[.)](?![0-9])")


def read_move_lines(lines: Lines, hints: Hints, *, lone: bool) -> Iterator[Found]:
    """`4 2` is two moves, or one move and its score. The file's other lines say which."""
    kinds = {_kind(line.text, hints, lone) for line in lines.sample()}
    guessed = False

    def read(text: str) -> Reading:
        nonlocal guessed
        kind = _kind(text, hints, lone)
        if hints.form is None and _TABLE_ROW.fullmatch(text):
            raise _ambiguous("The last number may be a move or a score", Form.TABLE)
        if kind == "either" and {"scored", "spaced"} <= kinds:
            raise _ambiguous("This may be two moves, or a move and its score", Form.TEST_SET)
        if kind == "scored" and guessed:
            raise _ambiguous("This has a score, but earlier pairs were two moves", Form.TEST_SET)
        kinds.add(kind)
        if kind in ("scored", "either") and "scored" in kinds:
            moves, score = text.rsplit(maxsplit=1)
            reading = Reading(board_of_moves(moves, hints), Form.TEST_SET, True)
            said = f"The last number, {score}, is taken as a score, not as a move."
            return reading.noting(said) if lone and hints.form is None else reading
        guessed |= kind == "either"
        return Reading(board_of_moves(text, hints), Form.MOVES, True)

    for line in lines.filled():
        yield line.number, attempt(read, _whole_game(line, lines))


def is_score(text: str, hints: Hints) -> bool:
    digits = re.fullmatch(r"[+-]?([0-9]{1,3})", text)
    return digits is not None and int(digits[1]) <= (hints.width * hints.height + 1) // 2


def _kind(text: str, hints: Hints, lone: bool) -> str:
    """One of scored, spaced (moves with spaces between), either, and plain."""
    pair = _SCORED.fullmatch(text) if len(text) <= MAX_LINE else None
    if hints.form is not None:
        return "scored" if pair and hints.form is Form.TEST_SET else "plain"
    if pair is None:
        return "spaced" if len(text.split()) > 2 and count_moves(text, hints) else "plain"
    one_move = count_moves(pair[1], hints) == 1 and pair[1].isalnum()
    if one_move and count_moves(text, hints):
        return "either"
    return "scored" if is_score(pair[2], hints) and not (one_move and lone) else "plain"


def _whole_game(line: Line, lines: Lines) -> str:
    """Numbered moves may run on over several lines."""
    text = line.text.rstrip(",; \t")
    while text.startswith(("1.", "1)")) and not lines.live and len(text) <= MAX_LINE:
        following = lines.peek()
        if following is None or not _LATER_MOVE_NUMBER.match(following.text):
            break
        text += f" {next(lines).text}"
    return text


def _ambiguous(doubt: str, other: Form) -> InputError:
    return InputError(f"{doubt}. Say which with --from moves or --from {other}.")
