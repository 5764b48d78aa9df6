"""Findings in a course's own terms, for a student who has never seen Fourply's interface."""

from __future__ import annotations

import re
from dataclasses import replace

from fourply.grading.adapting import errors
from fourply.grading.adapting.adapter import MARK, Settings
from fourply.grading.findings import Advice, Finding

_CALL = re.compile(r'eval_fn\(Board\("(\d*)"\), "?(.*?)"?, "[XO]"\)')
_COLUMNS = re.compile(r"\b[Cc]olumn ([1-7](?: or [1-7])*)\b")
_LOADING_FRAME = re.compile(rf'(?m)^  File ".*{re.escape(MARK)}", .* in <module>\n(    .*\n)*')
_PHRASES = {  # the longer first, where one is part of another
    r"The order is eval_fn\(board, max_player, player_up\), and max_player stays": "It must stay",
    r"the argument of create_ab_minimax_player": "eval_fn",
    r"calls of the eval_fn that was passed to create_ab_minimax_player": "calls of eval_fn",
    r"the eval_fn that it is given": "eval_fn",
    r"It probably calls the eval_fn defined in this file, or another fixed one\..*": (
        "Every board at the cut-off must be scored by a call of eval_fn, under that name."
    ),
    r"Its signs are right for an eval_fn .*? is not root_player\.": (
        "Its signs are right, but here each leaf must be scored for the side that is to move at "
        "the root. Negate that value where the other side is to move."
    ),
    r" from_player_up in fourply\.course .*": "",
    r", and that includes ab_minimax .*? fourply\.course": "",
    r"Score for max_player": "Score for the side that is given",
    r"already scores for max_player": "already scores for the side at the root",
    r"whoever max_player is": "whichever side it scores for",
    r"Search board\.play\(move\)": "Search the board after the move",
    r"board\.play\(move\) returns a new one": "make the move before the call",
    r"Columns count from 1 to 7\..*": "Return the column just as the assignment numbers it.",
    r"(all of |the columns in |the numbers in )?board\.legal_moves": "the columns with room",
    r"board\.(to_move|ply)": "the count of pieces",
    r"c4_end(\(board\))?": "for a finished game",
    r"other_player\(max_player\)": "the opponent",
    r"With depth_cutoff=": "At depth ",
    r"\bdepth_cutoff\b": "the depth",
    r"(?<=the wrong )max_player": "side to score for",
    r"(?:(?<=\. )|^)max_player": "The side to score for",
    r"\bmax_player\b": "the side to score for",
    r"\bplayer_up\b": "the side to move",
    r"\b[Aa]n eval_fn": "eval_fn",
}


def reworded(finding: Finding, settings: Settings) -> Finding:
    departure = finding.departure
    return replace(
        finding,
        message=_text(finding.message, settings),
        cause=_text(finding.cause, settings),
        expected=_text(finding.expected, settings),
        happened=_text(finding.happened, settings),
        departure=departure and replace(departure, reason=_text(departure.reason, settings)),
        evidence=_LOADING_FRAME.sub("", finding.evidence).replace(f"{errors.__name__}.", ""),
    )


def reworded_advice(advice: Advice, settings: Settings) -> Advice:
    return replace(advice, message=_text(advice.message, settings))


def _text(text: str, settings: Settings) -> str:
    text = _CALL.sub(lambda call: f"eval_fn({_board(call[1])}, for {call[2]})", text)
    for phrase, instead in _PHRASES.items():
        text = re.sub(phrase, instead, text)
    if settings.first_column == 0:
        text = _COLUMNS.sub(_with_own_numbers, text)
    return re.sub(r"\b(eval_fn|grid_and_piece(?=\(\)))", settings.evaluation, text)


def _board(moves: str) -> str:
    return f"the board {moves}" if moves else "the empty board"


def _with_own_numbers(columns: re.Match[str]) -> str:
    """Boards are drawn, and their moves written, from 1. So both numbers are needed."""
    own = re.sub(r"\d", lambda digit: str(int(digit[0]) - 1), columns[1])
    return f"{columns[0]} (your {own})"
