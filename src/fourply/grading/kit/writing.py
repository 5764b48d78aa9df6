"""The kit's folder."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from fourply.grading.checker import DEFAULT_SECONDS
from fourply.grading.classroom.budget import limits_text
from fourply.grading.classroom.rubric import RUBRIC_FILE, load_rubric
from fourply.grading.classroom.seeds import SEED_FILE, new_seed, seed_in, seed_text
from fourply.grading.kit.link import LINK_FILE, checked_link, link_in, link_text
from fourply.grading.kit.packages import adapter_files, gradescope_zip, own_wheel
from fourply.grading.worksheet.settings import KIT_PATH, load_worksheet
from fourply.render.page import filled
from fourply.support.errors import InputError
from fourply.support.files import PathLike, check_writable, expanded, write_file


def write_kit(
    folder: PathLike, *, seed: int | None = None, link: str | None = None, force: bool = False
) -> list[Path]:
    """Write a kit, around the folder's rubric, worksheet, seed and link. Returns all its files."""
    root = expanded(folder)
    if root.exists() and not root.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the kit.")
    has_rubric, kept_seed = (root / RUBRIC_FILE).exists(), seed_in(root)
    rubric, wheel = load_rubric(root / RUBRIC_FILE if has_rubric else None), own_wheel()
    has_worksheet = (root / KIT_PATH).exists()
    worksheet = load_worksheet(root / KIT_PATH if has_worksheet else None)
    if seed is None:
        seed = new_seed() if kept_seed is None else kept_seed
    kept_link = link_in(root) if link is None else None
    link = kept_link if link is None else checked_link(link)
    documents = {
        "README.md": "README.md",
        "assignment/handout.md": "handout.md",
        f"assignment/{rubric.file}": "starter.py.txt",
        "no-code/handout.md": "no-code.md",
    }
    check = ["fourply", "check", rubric.file, *rubric.conventions.flags]
    if rubric.adapter:
        del documents[f"assignment/{rubric.file}"]  # the course has a starter of its own
        check += "--adapter", rubric.adapter.name
    facts = {
        "rubric": rubric,
        "worksheet": worksheet,
        "wheel": wheel.name,
        "link": link,
        "check": " ".join(check),
        "seconds": DEFAULT_SECONDS,
        "limits": limits_text(rubric.strength),
    }
    texts = {
        path: filled(f"grading/kit/templates/{name}", **facts) for path, name in documents.items()
    }
    contents = {
        RUBRIC_FILE: None if has_rubric else rubric.text.encode(),
        KIT_PATH: None if has_worksheet else worksheet.text.encode(),
        SEED_FILE: None if seed == kept_seed else seed_text(seed).encode(),
        **({LINK_FILE: None if kept_link else link_text(link).encode()} if link else {}),
        "gradescope.zip": gradescope_zip(rubric, seed, wheel),
        **{path: text.encode() for path, text in texts.items()},
        **{f"assignment/{name}": content for name, content in adapter_files(rubric).items()},
        f"assignment/{wheel.name}": wheel.content,
        f"no-code/{wheel.name}": wheel.content,
    }
    new = {root / path: content for path, content in contents.items() if content is not None}
    differing = [path for path in new if path.exists() and path.read_bytes() != new[path]]
    if differing and not force:
        raise InputError(
            f"This would replace {', '.join(map(str, differing))}. Pass --force to go ahead, or "
            "name another folder."
        )
    if rubric.adapter:
        _remove_starter(root / "assignment", facts)
    for path in new:
        path.parent.mkdir(parents=True, exist_ok=True)
        check_writable(path, overwrite=True)
    for path, content in new.items():
        write_file(path, content, overwrite=True)
    return sorted(root / path for path in contents)


def _remove_starter(folder: Path, facts: dict[str, Any]) -> None:
    """One from before the rubric had an adapter is for another interface. Edited ones stay."""
    starter = filled("grading/kit/templates/starter.py.txt", **facts)
    definitions = starter[starter.index("\nfrom ") :].encode()  # its top depends on the rubric
    for path in folder.glob("*.py"):
        if path.read_bytes().endswith(definitions):
            path.unlink()
