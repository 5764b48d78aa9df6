"""What a running lab holds. Each request brings its own game."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fourply.engine.engine import Engine
from fourply.engine.scorer import load_solver
from fourply.engine.solver import shared_solver
from fourply.game.board import Board
from fourply.lab.code_task import CodeTask
from fourply.lab.opponents import Opponents
from fourply.lab.running_games import RunningGames

if TYPE_CHECKING:  # the site starts without them
    from fourply.grading.worksheet.settings import Worksheet
    from fourply.lab.workspace_file import WorkspaceFile

log = logging.getLogger(__name__)


class Lab:
    def __init__(
        self,
        files: Iterable[str] = (),
        *,
        workspace: WorkspaceFile | None = None,
        worksheet: Worksheet | None = None,
        code: CodeTask | None = None,
    ) -> None:
        self.workspace, self.worksheet = workspace, worksheet
        self.code = code or CodeTask()
        self.opponents = Opponents(files, self.code)
        self.running_games = RunningGames()
        self.is_ready = False

    def warm_up(self) -> None:
        """Load or compile the kernels, which can take a while."""
        try:
            Engine().search(Board(), 2)
            shared_solver()
            load_solver()
        except Exception as error:  # each request that needs them will then say so
            log.error("The engine cannot start: %r", error)
        finally:
            self.is_ready = True

    def close(self) -> None:
        self.running_games.close()
