"""Positions, moves and hints."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import replace

from fourply.analysis.move_reasons import (
    MoveReasons,
    compared_reasons,
    line_value_text,
    reasons_for,
)
from fourply.analysis.tactics import landing, threat_cells
from fourply.engine.engine import DEFAULT_DEPTH
from fourply.engine.verdicts import position_verdict
from fourply.formats.moves import move_string
from fourply.game.board import Board, require_unfinished, winning_lines
from fourply.game.geometry import Cell
from fourply.game.player import PLAYERS
from fourply.lab.hints import hint_for
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.common import BoardQuestion
from fourply.lab.schemas.play import (
    BoardState,
    Hint,
    LineShown,
    Move,
    MoveQuestion,
    PointShown,
    ReasonsShown,
    Stone,
    Threat,
)
from fourply.lab.solvers import checked_depth, max_depth, solving
from fourply.lab.state import Lab
from fourply.players.bot import Choice, make_bot
from fourply.players.spec import PlayerSpec
from fourply.render.words import forced_win_text, number_text, status_text
from fourply.search.limits import Limits
from fourply.workers.output import Printed

routes = Routes()


@routes.post("/position")
def position(question: BoardQuestion) -> BoardState:
    """All that the page draws of a board."""
    return state_of(question.board())


@routes.post("/move", needs_kernels=True)
def move(question: MoveQuestion, lab: Lab) -> Move:
    """A player's move, and the position after it."""
    board = require_unfinished(question.board())
    spec = lab.opponents.spec(question.player, question.heuristic)
    # One seed serves a whole game, and must not make every move err in the same way.
    chance = random.Random(None if question.seed is None else f"{question.seed} {board.ply}")
    seed = chance.getrandbits(30)
    reasons, printed = None, Printed()
    if spec.traits.is_exact:
        with solving(board) as (solver, seconds):
            column = solver.best_move(board, seconds=seconds)
            text = f"{position_verdict(board, solver.solve(board))} with perfect play."
    else:
        if spec.traits.runs_user_code:
            with printed.collecting():
                choice, found = lab.running_games.choose(
                    spec, board, seed, compare=question.reasons
                )
            reasons = compared_reasons(board, found, None) if found else None
        else:
            bot = make_bot(_with_depth(spec, board, question.depth), seed)
            choice = bot.choose(board)
            if question.reasons and not board.play(choice.move).is_over:
                reasons = reasons_for(board, choice, bot.searcher, bot.limits)
        column, text = choice.move, _text(board, choice, reasons)
    return Move(
        column=column,
        text=text,
        position=state_of(board.play(column)),
        reasons=_drawn(board, reasons) if reasons else None,
        output=printed.take(),
    )


@routes.post("/hint", needs_kernels=True)
def hint(question: BoardQuestion) -> Hint:
    """Help for the side to move, in stages."""
    return hint_for(question.board())


def state_of(board: Board) -> BoardState:
    heights: Counter[int] = Counter()
    stones = []
    for ply, column in enumerate(board.moves):
        heights[column] += 1
        stones.append(Stone(cell=(column, heights[column]), player=PLAYERS[ply % 2]))
    threats = [
        Threat(
            cell=cell,
            player=player,
            parity="odd" if cell[1] % 2 else "even",
            playable=cell == landing(board, cell[0]),
        )
        for player in PLAYERS
        for cell in threat_cells(board, player)
    ]
    return BoardState(
        moves=move_string(board),
        width=board.width,
        height=board.height,
        connect=board.connect,
        stones=stones,
        to_move=board.to_move,
        legal_moves=list(board.legal_moves),
        is_over=board.is_over,
        winner=board.winner,
        winning_lines=_winning_lines(board),
        threats=threats,
        text=status_text(board),
        max_depth=max_depth(board),
        solvable=board.geometry.fits_kernels,
    )


def _winning_lines(board: Board) -> list[list[Cell]]:
    """They all pass through the last stone, so those in one direction make one run."""
    runs: dict[Cell, set[Cell]] = {}
    for line in winning_lines(board):
        direction = line[-1][0] - line[0][0], line[-1][1] - line[0][1]
        runs.setdefault(direction, set()).update(line)
    return [sorted(run) for run in runs.values()]


def _with_depth(spec: PlayerSpec, board: Board, depth: int | None) -> PlayerSpec:
    if spec.traits.has_weights and spec.limits == Limits():
        depth = checked_depth(board, depth or min(DEFAULT_DEPTH, max_depth(board)))
        return replace(spec, limits=Limits(depth))
    return spec


def _text(board: Board, choice: Choice, reasons: MoveReasons | None) -> str:
    sentences = [reasons.summary, *reasons.details] if reasons else []
    if (result := choice.result) and not board.play(choice.move).is_over:
        number = f"Value {number_text(result.value, signed=True)} for {board.to_move}"
        value = forced_win_text(result.value, board) or number
        sentences.insert(0, f"{value}, at depth {result.depth}.")
    return " ".join(sentences)


def _drawn(board: Board, reasons: MoveReasons) -> ReasonsShown:
    lines = [
        LineShown(
            column=line.column,
            moves=list(line.moves),
            text=line_value_text(line, board),
            end=state_of(line.end),
        )
        for line in reasons.lines
    ]
    points = [PointShown.model_validate(vars(point)) for point in reasons.points]
    return ReasonsShown(summary=reasons.summary, lines=lines, points=points, rest=reasons.rest)
