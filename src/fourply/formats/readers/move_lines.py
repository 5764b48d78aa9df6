"""Lines of moves, each with or without a score after it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fourply.formats.forms import Form, Found, Hints, Reading, attempt, quoted
from fourply.formats.lines import MAX_LINE, Line, Lines
from fourply.formats.moves import count_moves, read_moves
from fourply.formats.named_moves import named_moves
from fourply.game.geometry import MAX_SIDE
from fourply.support.errors import InputError

_SCORED = re.compile(r"(\S*[^\s,;.]|\[.*\])\s+([+-]?[0-9]{1,3})")
# Moves with one separator, and then a number after another: `4 4 5 3;2`.
_TABLE_ROW = re.compile(r"[0-9]+(?:[ -][0-9]+)+[,;\t] ?[0-9]+|[0-9]+(?:, ?[0-9]+)+[;\t] ?[0-9]+")
_LIKE_MOVES = re.compile(r"#[0-9][0-9 ,]*+$")
_FIRST_ROUND = re.compile(r"(?i)1[.)]|(?:move|turn|round) *1\b")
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
            reading = read_moves(moves, hints, Form.TEST_SET)
            said = f"The last number, {score}, is taken as a score, not as a move."
            return reading.noting(said) if lone and hints.form is None else reading
        guessed |= kind == "either"
        return read_moves(text, hints)

    for line in lines.filled():
        found = attempt(read, _whole_game(line, lines, hints))
        if isinstance(found, Reading) and (comment := _LIKE_MOVES.search(line.raw)):
            found = found.noting(f"Passed over {quoted(comment[0].strip())}, as a comment.")
        yield line.number, found


def is_score(text: str, hints: Hints) -> bool:
    digits = re.fullmatch(r"[+-]?([0-9]{1,3})", text)
    return digits is not None and int(digits[1]) <= (hints.width * hints.height + 1) // 2


def _kind(text: str, hints: Hints, lone: bool) -> str:
    """One of scored, spaced (moves with spaces between), either, and plain."""
    pair = _SCORED.fullmatch(text) if len(text) <= MAX_LINE else None
    if pair and named_moves(text, hints.width):
        return "plain"
    if hints.form is not None:
        return "scored" if pair and hints.form is Form.TEST_SET else "plain"
    if pair is None:
        return "spaced" if len(text.split()) > 2 and count_moves(text, hints) else "plain"
    one_move = count_moves(pair[1], hints) == 1 and pair[1].isalnum()
    if one_move and count_moves(text, hints):
        return "either"
    return "scored" if is_score(pair[2], hints) and not (one_move and lone) else "plain"


def _whole_game(line: Line, lines: Lines, hints: Hints) -> str:
    """Numbered moves may run on over several lines, and named ones may each have a line."""
    text = line.text.rstrip(",; \t")
    if (count := _count_named(line, hints)) == 1 or (count == 2 and _FIRST_ROUND.match(text)):
        return _named_game(line, lines, hints)
    while text.startswith(("1.", "1)")) and not lines.live and len(text) <= MAX_LINE:
        following = lines.peek()
        if following is None or not _LATER_MOVE_NUMBER.match(following.text):
            break
        text += f" {next(lines).text}"
    return text


def _named_game(first: Line, lines: Lines, hints: Hints) -> str:
    """A gap ends the game, unless every move has one after it."""
    game, most = [first], _count_named(first, hints)
    while len(game) <= MAX_SIDE**2 and (line := next(lines.upcoming(), None)) is not None:
        gap = line.number - game[-1].number
        is_apart = len(game) > 1 and gap > game[1].number - first.number
        is_new = most * len(game) > 1 and _FIRST_ROUND.match(line.text)
        if is_apart or is_new or not 0 < _count_named(line, hints) <= most:
            break
        game.append(line)
        while next(lines) is not line:
            pass
    return " ; ".join(line.text for line in game)


def _count_named(line: Line, hints: Hints) -> int:
    return len(named_moves(line.text, hints.width) or ()) if len(line.raw) <= MAX_LINE else 0


def _ambiguous(doubt: str, other: Form) -> InputError:
    return InputError(f"{doubt}. Say which with --from moves or --from {other}.")
