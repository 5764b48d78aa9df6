"""The no-code assignment's questions. The answers are never sent."""

from __future__ import annotations

from fourply.formats.moves import move_string
from fourply.grading.worksheet.settings import SETTINGS_FILE
from fourply.grading.worksheet.tree import tree_for
from fourply.lab.problems import RefusalError
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.worksheet import WorkedLeaf, WorksheetQuestion, WorksheetTree
from fourply.lab.state import Lab

routes = Routes()


@routes.post("/worksheet")
def worksheet(question: WorksheetQuestion, lab: Lab) -> WorksheetTree:
    """A student's own position, and the leaves under it."""
    if not lab.worksheet:
        raise RefusalError(
            "not-found",
            f"This lab has no worksheet. Start it with `fourply lab --worksheet {SETTINGS_FILE}`.",
        )
    tree = tree_for(question.name, lab.worksheet)
    column, reply = tree.worked
    leaves: list[list[int | None]] = [list(replies) for replies in tree.leaves]
    leaves[column - 1][reply - 1] = None
    return WorksheetTree(
        moves=move_string(tree.board),
        leaves=leaves,
        worked=WorkedLeaf(column=column, reply=reply, moves=move_string(tree.worked_board)),
    )
