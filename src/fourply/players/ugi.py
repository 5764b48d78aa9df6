"""An engine in any language, which plays over the Universal Game Interface. See docs/ugi.md."""

from __future__ import annotations

import re
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD, Geometry
from fourply.players.bot import Bot, Choice
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.search.limits import Limits
from fourply.support.errors import InputError
from fourply.workers.faults import Fault, FaultReason
from fourply.workers.process import Process
from fourply.workers.system import Program

_SIZE_OPTIONS = ("width", "height", "connect")
_DEFAULT_LIMITS = Limits(seconds=0.1)
_SETUP_TIMES = 6  # `isready` is where an engine loads or compiles, so it gets so many load timeouts
_QUIT_SECONDS = 0.5
_LARGEST = 2**31 - 1  # that any engine can be expected to read
# Where a Python file would run without limits, as in `play`, no option can raise an engine's.
_AMPLE_SECONDS, _AMPLE_MB = 60.0, 4096
_OPTION = re.compile(r"option name (\S+) type spin\b(.*)")


class _Option(NamedTuple):
    name: str  # as the engine spells it
    least: int
    most: int


class UgiBot(Bot):
    """One process plays game after game. A fault ends it, and the next call starts another."""

    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        assert spec.command
        if not limits.isolated:
            limits = replace(limits, move_timeout=_AMPLE_SECONDS, memory_mb=_AMPLE_MB)
        self.name, self._command, self._allowed = spec.name, spec.command, limits
        search = limits.search_for(spec.limits)
        self.limits = _DEFAULT_LIMITS if search == Limits() else search
        self._process: Process | None = None
        self._options: dict[str, _Option] = {}
        self._seed: int | None = None
        self._game: Geometry | None = None  # of the game that the engine has been told of

    def begin(self, seed: int | None) -> None:
        self._seed, self._game = seed, None
        self._start_if_needed()

    def choose(self, board: Board) -> Choice:
        geometry = require_unfinished(board).geometry
        self._start_if_needed()
        if geometry is not self._game:
            self._set_up(*self._settings(geometry), "uginewgame")
            self._game = geometry
        moves = "".join(f" {move}" for move in board.moves)
        seconds = self._allowed.move_timeout
        # `readyok` comes after anything left over from the last move, such as a second `bestmove`.
        self._ask([f"position startpos{moves and ' moves'}{moves}", "isready"], "readyok", seconds)
        answer = self._ask([_go(self.limits)], "bestmove", seconds + (self.limits.seconds or 0))
        number = re.fullmatch(r"bestmove (-?[0-9]{1,9})( .*)?", answer)
        if number and int(number[1]) in board.legal_moves:
            return Choice(int(number[1]))
        assert self._process
        raise self._explained(
            self._process.fail(
                FaultReason.ILLEGAL_MOVE if number else FaultReason.NON_INTEGER_MOVE,
                f"On {board!r} it answered {answer[:60]!r}. The move must be one of the columns "
                f"{', '.join(map(str, board.legal_moves))}.",
            )
        )

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.alive:
            with suppress(Fault, CancelledError):  # however this ends, the process has ended
                process.ask(b"quit\n", _QUIT_SECONDS, lambda _: False)

    def _start_if_needed(self) -> None:
        if self._process and self._process.alive:
            return
        allowed, program = self._allowed, Program(self._command.argv(), folder=self._command.folder)
        self._process = Process(program, memory_mb=allowed.memory_mb, output_kb=allowed.output_kb)
        self._options, self._game = {}, None
        try:
            self._ask(["ugi"], "ugiok", allowed.load_timeout)
            self._set_up()
        except Fault as fault:  # what it printed is the only clue, so every command must show it
            raise Fault(fault.reason, fault.detail) from None

    def _set_up(self, *commands: str) -> None:
        self._ask([*commands, "isready"], "readyok", _SETUP_TIMES * self._allowed.load_timeout)

    def _settings(self, geometry: Geometry) -> list[str]:
        values = {}
        for name in _SIZE_OPTIONS:
            value, option = getattr(geometry, name), self._options.get(name)
            if option and option.least <= value <= option.most:
                values[option.name] = value
            elif option or value != getattr(STANDARD, name):
                cause = (
                    f"its option {option.name} runs from {option.least} to {option.most}"
                    if option
                    else f"it does not answer `ugi` with `option name {name} type spin ...`"
                )
                raise InputError(
                    f"{self.name} cannot play on this board ({geometry}): {cause}. "
                    "Use another board or another player."
                )
        if self._seed is not None and (option := self._options.get("seed")):
            count = option.most - option.least + 1
            values[option.name] = option.least + (self._seed - option.least) % count
        return [f"setoption name {name} value {value}" for name, value in values.items()]

    def _ask(self, commands: list[str], keyword: str, seconds: float) -> str:
        """The next line that starts with the keyword."""

        def is_answer(raw: bytes) -> bool:
            line = _text(raw)
            if option := _OPTION.fullmatch(line):
                ends = {key: int(n) for key, n in re.findall(r"(min|max) (-?\d{1,20})", option[2])}
                least, most = sorted((ends.get("min", 0), ends.get("max", _LARGEST)))
                self._options[option[1].lower()] = _Option(option[1], least, most)
            return line.partition(" ")[0] == keyword

        assert self._process
        request = "".join(f"{command}\n" for command in commands)
        try:
            return _text(self._process.ask(request.encode(), seconds, is_answer))
        except Fault as fault:
            message = f"{self.name} did not answer `{commands[-1]}` with `{keyword}`. {fault}"
            if fault.reason is FaultReason.TIMEOUT and keyword == "ugiok":
                message += " It must speak UGI, and flush its output after each line."
            raise self._explained(Fault(fault.reason, message, fault.evidence)) from None

    def _explained(self, fault: Fault) -> Fault:
        """Outside the arena, only the message is shown."""
        return fault if self._allowed.isolated else Fault(fault.reason, fault.detail)


def _go(limits: Limits) -> str:
    """The time comes first, for an engine that reads only one limit."""
    movetime = limits.seconds and max(1, round(min(limits.seconds * 1000, _LARGEST)))
    given = {"movetime": movetime, "depth": limits.depth, "nodes": limits.nodes}
    return "go" + "".join(f" {name} {value}" for name, value in given.items() if value)


def _text(line: bytes) -> str:
    return " ".join(line.decode("utf-8-sig", errors="replace").split())
