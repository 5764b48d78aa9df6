"""Prints each dependency pinned to its lower bound, as a requirements file."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["cluster"]:
    print(requirement.replace(">=", "==", 1))
