"""Loading a user's file as Kaggle loads a submission."""

from __future__ import annotations

import os
import sys
from pathlib import Path, PurePath
from tempfile import mkdtemp

from fourply.players.bundle import Bundle
from fourply.players.unpacking import Copy
from fourply.players.user_code import UserCode, UserCodeError
from fourply.support.files import decode_bytes

_FIND_FILES = (
    'Find the agent\'s folder with os.path.dirname(configuration["__raw_path__"]), or with '
    "sys.path[-1] while the file loads."
)
NO_FILE_NAME = f"Kaggle does not set __file__. {_FIND_FILES}"
OTHER_FOLDER = f"Kaggle's working folder is not the agent's folder. {_FIND_FILES}"
LATE_IMPORT = (
    "Kaggle finds the modules beside an agent only while it loads. Import them at the top of the "
    "file."
)
NOT_UTF8 = "Kaggle reads only UTF-8, with no byte order mark (BOM). Save the file in that way."
_SERVER_FOLDER = "/kaggle_simulations/"


class KaggleCode(UserCode):
    """It changes the working folder and the modules for good, so it needs a worker of its own."""

    def __init__(self, bundle: Bundle, seed: int | None = None) -> None:
        if not bundle.is_utf8:
            raise UserCodeError(f"{bundle.name}: {NOT_UTF8}")
        self._bundle, self._folder = bundle, Path(mkdtemp(dir=Path.cwd()))
        Copy(bundle, self._folder).restore()
        os.chdir(mkdtemp(dir=Path.cwd()))
        # Python's own import finds the other files, and none of ours.
        super().__init__(Bundle(bundle.name, bundle.source), seed)

    @property
    def path(self) -> str:
        return str(self._folder / PurePath(self.filename).name)

    def _run_main(self) -> None:
        self._sources[self.path] = self._source
        for path, content in self._bundle.files:
            if path.endswith(".py"):
                self._sources[str(self._folder / path)] = decode_bytes(content)
        namespace = vars(self._module)
        namespace.clear()
        sys.path.append(str(self._folder))
        self._run(self.path, self._source, namespace)
        sys.path.pop()  # as on Kaggle, whatever the code has added since

    def _tidy(self, text: str) -> str:
        return text.replace(f"{self._folder}{os.sep}", self._bundle.label(""))

    def _error(self, cause: BaseException | None, text: str) -> UserCodeError:
        return super()._error(cause, f"{text}\n{self._advice(cause)}".strip())

    def _advice(self, cause: BaseException | None) -> str:
        paths = [PurePath(path) for path, _ in self._bundle.files]
        modules = {path.parts[0].removesuffix(".py") for path in paths}
        match cause:
            case NameError(name="__file__"):
                return NO_FILE_NAME
            case ModuleNotFoundError(name=name) if name in modules:
                return LATE_IMPORT
            case OSError() if _SERVER_FOLDER in str(cause):
                return f"That folder is only on Kaggle's servers. {_FIND_FILES}"
            case FileNotFoundError() if any(path.name in str(cause) for path in paths):
                return OTHER_FOLDER
        return ""
