"""Any of our players as a UGI engine. See docs/ugi.md.

One thread reads the commands and answers all that it can, even during a search. It hands the rest
to the calling thread, where a user's code expects to run.
"""

from __future__ import annotations

import _thread
import threading
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from fourply import __version__
from fourply.formats.positions import parse_position
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import MAX_SIDE
from fourply.players.spec import PlayerSpec
from fourply.players.ugi_thinking import Go, Thinker
from fourply.render.words import printable
from fourply.support.errors import FourplyError, InputError, whole_number

_RANGES = {
    "width": (1, MAX_SIDE),
    "height": (1, MAX_SIDE),
    "connect": (3, MAX_SIDE),
    "seed": (0, 2**31 - 1),
}
_QUIT_SECONDS = 2.0  # after which a player that is still thinking is interrupted
_NO_MOVE = "bestmove none"


class UgiServer:
    def __init__(self, spec: PlayerSpec, seed: int | None, write: Callable[[str], None]) -> None:
        self._name, self._seed, self._write = spec.name, seed, write
        self._size = {"width": 7, "height": 6, "connect": 4}
        self._board: Board | None = Board()  # None after a bad `position`
        self._thinker, self._has_begun = Thinker(spec, self._say), False
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._searches: list[Go] = []  # those that have not been answered
        self._writing, self._ended = threading.Lock(), threading.Event()

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit` or the last line. Only a player that cannot be loaded is an error."""
        threading.Thread(target=self._listen, args=(lines,), daemon=True).start()
        try:
            with closing(self._thinker):
                for job in iter(self._jobs.get, None):
                    job()
        finally:
            self._ended.set()

    def _listen(self, lines: Iterable[str]) -> None:
        has_quit = False
        try:
            with suppress(OSError):  # the other side has gone
                for command, *words in filter(None, map(str.split, lines)):
                    if has_quit := command == "quit":
                        break
                    try:
                        self._obey(command, words)
                    except InputError as error:
                        self._inform(str(error))
        finally:
            self._stop(only_infinite=not has_quit)
            self._jobs.put(None)
        if has_quit and not self._ended.wait(_QUIT_SECONDS):
            _thread.interrupt_main()

    def _obey(self, command: str, words: list[str]) -> None:
        match command, words:
            case "ugi", _:
                self._introduce()
            case "isready", _:
                self._wait_until_ready()
                self._say("readyok")
            case "uginewgame", _:
                self._board, self._has_begun = Board("", **self._size), False
            case "setoption", ["name", name, "value", value]:
                self._set(name.lower(), value)
            case "setoption", _:
                raise InputError("Write setoption name NAME value NUMBER.")
            case "position", _:
                self._board = None
                self._board = self._position(words)
            case "go", _:
                self._go(words)
            case "stop", _:
                self._stop()
            case "query", _:
                self._answer(" ".join(words))
            case _:
                raise InputError(
                    f"Unknown command {command[:40]!r}. Use ugi, isready, setoption, uginewgame, "
                    "position, go, stop, query or quit."
                )

    def _introduce(self) -> None:
        self._say(f"id name Fourply {__version__} {self._name}")
        self._say("id author Fourply")
        for name, value in {**self._size, "seed": self._seed or 0}.items():
            least, most = _RANGES[name]
            self._say(f"option name {name} type spin default {value} min {least} max {most}")
        self._say("ugiok")

    def _wait_until_ready(self) -> None:
        if not self._searches:
            ready = threading.Event()
            self._begin_if_needed()
            self._jobs.put(ready.set)
            ready.wait()

    def _begin_if_needed(self) -> None:
        if not self._has_begun:
            self._jobs.put(partial(self._thinker.begin, self._seed))
        self._has_begun = True

    def _set(self, name: str, text: str) -> None:
        if name not in _RANGES:
            raise InputError(f"There is no option {name[:40]!r}. Use {', '.join(_RANGES)}.")
        value = whole_number(_number(text), f"The option {name}", *_RANGES[name])
        if name == "seed":
            self._seed, self._has_begun = value, False
        else:
            self._size[name] = value
            self._board = Board("", **self._size)

    def _position(self, words: list[str]) -> Board:
        end = words.index("moves") if "moves" in words else len(words)
        match words[:end]:
            case ["startpos"]:
                start = Board("", **self._size)
            case ["fen", *text] if text:
                width, height, connect = self._size.values()
                start = parse_position(" ".join(text), width=width, height=height, connect=connect)
            case _:
                raise InputError("Write position startpos, or position startpos moves 4 4 5.")
        moves = [*start.moves, *map(_number, words[end + 1 :])]
        return Board(moves, width=start.width, height=start.height, connect=start.connect)

    def _go(self, words: list[str]) -> None:
        self._stop(only_infinite=True)
        try:
            go = Go.parse(words, require_unfinished(self._known_board()))
        except InputError as error:
            self._inform(str(error))
            self._jobs.put(partial(self._say, _NO_MOVE))  # after the answers to earlier searches
            return
        if go.ignored:
            self._inform(f"These words of go are ignored: {' '.join(go.ignored)[:80]}")
        self._begin_if_needed()
        self._searches.append(go)
        self._jobs.put(partial(self._search, go))

    def _search(self, go: Go) -> None:
        try:
            answer = f"bestmove {self._thinker.move(go)}"
        except FourplyError as error:
            self._inform(str(error))
            answer = _NO_MOVE
        if go.is_infinite:
            go.stopped.wait()
        self._searches.remove(go)
        self._say(answer)

    def _stop(self, *, only_infinite: bool = False) -> None:
        for go in self._searches.copy():
            if go.is_infinite or not only_infinite:
                go.stopped.set()

    def _answer(self, question: str) -> None:
        """Every query gets a response, or the other side would wait for ever."""
        answer = "none"
        try:
            board = self._known_board()
            if question == "p1turn":
                answer = str(board.to_move == "X").lower()
            elif question == "gameover":
                answer = str(board.is_over).lower()
            elif question != "result":
                raise InputError("Write query p1turn, query gameover or query result.")
            elif board.is_over:
                answer = f"p{2 - board.ply % 2}win" if board.winner else "draw"
        except InputError as error:
            self._inform(str(error))
        self._say(f"response {answer}")

    def _known_board(self) -> Board:
        if self._board is None:
            raise InputError("The last position could not be read. Send another.")
        return self._board

    def _inform(self, text: str) -> None:
        for line in text.splitlines():
            self._say(f"info string {line}")

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(" ".join(printable(line).splitlines()))


def _number(word: str) -> Any:
    """The number, or else the word, for others to refuse in their own words."""
    return int(word) if word.isdecimal() and len(word) < 20 else word[:40]
