"""Saving the student's work."""

from __future__ import annotations

from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.workspace import Workspace, WorkspaceQuestion
from fourply.lab.state import Lab

routes = Routes()


@routes.post("/workspace")
def workspace(question: WorkspaceQuestion, lab: Lab) -> Workspace:
    """Save each record that follows the saved one, and give back whatever the asker lacks."""
    return lab.workspace.exchange(question) if lab.workspace else Workspace()
