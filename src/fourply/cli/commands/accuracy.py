"""`fourply accuracy`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from fourply.analysis.accuracy import Guess, accuracy_of, answers_of, by_phase, worst_mistakes
from fourply.analysis.labelled import Labelled, distinct_decisive, standard_set
from fourply.analysis.self_play import label, play_games
from fourply.cli import arena_options, options
from fourply.cli.json_output import say_json
from fourply.cli.output import note, say, say_table
from fourply.cli.position_input import file_source
from fourply.cli.progress import progress
from fourply.cli.reports.accuracy import say_accuracies
from fourply.engine.verdicts import column_verdict
from fourply.formats.forms import Hints
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.game.geometry import STANDARD
from fourply.players.bot import Bot, make_bot
from fourply.players.spec import parse_player
from fourply.support.errors import InputError, whole_number
from fourply.workers.faults import Fault

_FAULTS_IN_A_ROW = 5  # after which the player is plainly broken, and may be slow to fail


def command(
    player: Annotated[str, Argument(metavar="PLAYER", help="Any player, such as cells@depth=6.")],
    positions: Annotated[
        str | None, Option(metavar="F", help="Use this file's positions, not the shipped ones.")
    ] = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Use the positions of N newly played games.")
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", help="Use only N positions, evenly spread.")
    ] = None,
    mistakes: Annotated[int, Option(metavar="N", help="How many mistakes to show.")] = 5,
    *,
    hints: options.StandardHints,
    limits: arena_options.FileLimits,
    threads: options.Threads = None,
    seed: Annotated[int, Option(metavar="N", help="For the player and for --games.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Measure how often a player keeps the outcome where a move could throw it away."""
    spec = parse_player(player)
    shown = whole_number(mistakes, "The number of mistakes", 0)
    most = None if count is None else whole_number(count, "The number of positions", 1)
    with make_bot(spec, seed, limits) as bot:
        chosen, asker = _positions(positions, hints, games, seed, threads), _Asker(bot)
        if most is not None and most < len(chosen):
            chosen = [chosen[index * len(chosen) // most] for index in range(most)]
        with progress(f"Asking {spec.name}", len(chosen)) as advance:
            answers = answers_of(asker, chosen, advance)
    overall, phases, worst = accuracy_of(answers), by_phase(answers), worst_mistakes(answers, shown)
    if asker.faults:
        note(f"{len(asker.faults)} positions got no move, and count as mistakes. The first:")
        note(asker.faults[0])
    if as_json:
        details = {
            "phases": phases,
            "mistakes": [_mistake_fields(answer) for answer in worst],
            "faults": len(asker.faults),
        }
        say_json({"player": spec.name, **vars(overall), **details})
        return
    say((spec.name, "bold"), " on decisive positions, with 95% intervals\n")
    say_accuracies("Phase", {**phases, "all": overall})
    if worst:
        say("\nIts worst mistakes. Open one with `fourply solve MOVES`.\n")
        say_table(("Moves", "It played", "Best"), map(_mistake_row, worst))


class _Asker:
    """Asks a bot for moves, and notes its faults."""

    def __init__(self, bot: Bot) -> None:
        self.faults: list[str] = []
        self._bot, self._in_a_row = bot, 0

    def __call__(self, board: Board) -> int | None:
        try:
            move = self._bot.choose(board).move
        except Fault as fault:
            self.faults.append(f"On {board!r}: {fault}")
            self._in_a_row += 1
            if self._in_a_row == _FAULTS_IN_A_ROW:
                raise InputError(
                    f"{self._bot.name} failed on {_FAULTS_IN_A_ROW} positions in a row. "
                    f"{self.faults[-1]}"
                ) from fault
            return None
        self._in_a_row = 0
        return move


def _positions(
    file: str | None, hints: Hints, games: int | None, seed: int, threads: int | None
) -> Sequence[Labelled]:
    if file is not None and games is not None:
        raise InputError("--positions and --games each name the positions. Give only one.")
    with options.executor(threads) as executor:
        if file is not None:
            boards = _read(file, hints)
            with progress("Solving", len(boards)) as advance:
                found = distinct_decisive(label(boards, executor, advance))
            if left_out := len(boards) - len(found):
                note(f"Left out {left_out} of {len(boards)} positions: repeated, or not decisive.")
        elif games is not None:
            with progress("Playing", whole_number(games, "The number of games", 1)) as advance:
                found = distinct_decisive(play_games(f"accuracy {seed}", games, executor, advance))
        else:
            return standard_set()
    if not found:
        raise InputError("No position is decisive: in each, every safe move has the same outcome.")
    return found


def _read(file: str, hints: Hints) -> list[Board]:
    boards = []
    with file_source(file, hints) as source:
        for line, found in source.found:
            place = f"{source.name}, line {line}"
            if isinstance(found, InputError):
                raise InputError(f"{place}: {found}")
            if (rules := found.board.geometry) is not STANDARD:
                raise InputError(f"{place}: The board is {rules}. Accuracy needs {STANDARD}.")
            boards.append(found.board)
    return boards


def _mistake_fields(answer: Guess) -> dict[str, object]:
    position = answer.position
    return {
        "moves": move_string(position.board),
        "played": answer.move,
        "played_score": answer.score,
        "best": position.best_moves,
        "score": position.score,
    }


def _mistake_row(answer: Guess) -> tuple[str, str, str]:
    board, best = answer.position.board, " or ".join(map(str, answer.position.best_moves))
    played = f"{answer.move}: {column_verdict(board, answer.score)}" if answer.move else "no move"
    return move_string(board), played, f"{best}: {column_verdict(board, answer.position.score)}"
