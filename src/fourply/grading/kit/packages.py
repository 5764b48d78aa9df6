"""The kit's two archives: this copy of Fourply as a wheel, and the zip for Gradescope."""

from __future__ import annotations

import base64
import hashlib
from importlib import metadata
from typing import NamedTuple

from fourply.grading.classroom.rubric import RUBRIC_FILE, Rubric
from fourply.grading.classroom.seeds import SEED_FILE, seed_text
from fourply.render.page import asset
from fourply.support.archives import own_files, zipped
from fourply.support.errors import FourplyError

_SCRIPTS = ("setup.sh", "run_autograder")
_METADATA = ("METADATA", "entry_points.txt", "licenses/LICENSE")
_WHEEL = "Wheel-Version: 1.0\nGenerator: fourply\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class Wheel(NamedTuple):
    name: str
    content: bytes


def own_wheel() -> Wheel:
    """Packed from the files that are running, so it needs no checkout, build tool or network."""
    try:
        installed = metadata.distribution("fourply")
    except metadata.PackageNotFoundError:
        raise FourplyError(
            "The kit carries a copy of Fourply, and this one is not installed. Run `pip install .` "
            "in its folder."
        ) from None
    files, stem = own_files(), f"fourply-{installed.version}"
    texts = {name: installed.read_text(name) for name in _METADATA} | {"WHEEL": _WHEEL}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in texts.items() if text}
    record = f"{stem}.dist-info/RECORD"
    lines = [*(_record_line(name, content) for name, content in files.items()), f"{record},,\n"]
    return Wheel(f"{stem}-py3-none-any.whl", zipped({**files, record: "".join(lines).encode()}))


def gradescope_zip(rubric: Rubric, seed: int, wheel: Wheel) -> bytes:
    texts = {name: asset(f"grading/kit/templates/{name}") for name in _SCRIPTS}
    texts |= {RUBRIC_FILE: rubric.text, SEED_FILE: seed_text(seed)}
    files = {name: text.encode() for name, text in texts.items()}
    return zipped(
        {**adapter_files(rubric), **files, wheel.name: wheel.content}, executable=_SCRIPTS
    )


def adapter_files(rubric: Rubric) -> dict[str, bytes]:
    """Any adapter and its course's files, which go wherever submissions are checked."""
    adapter = rubric.adapter
    return {adapter.name: adapter.source.encode(), **dict(adapter.files)} if adapter else {}


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"
