"""Why an agent that plays here might fail on Kaggle."""

from __future__ import annotations

import re

from fourply.players.bundle import Bundle
from fourply.players.kaggle import Agent, argument_count, last_callable
from fourply.players.kaggle_code import LATE_IMPORT, NO_FILE_NAME, NOT_UTF8, OTHER_FOLDER
from fourply.players.neighbours import CODE_SUFFIXES
from fourply.players.user_code import UserCode

ONLY_INT = "Kaggle takes only Python's own int. Return int(column)."
NO_AGENT = "It plays by its player or its eval_fn, which Kaggle cannot call."
NONE_IS_0 = "It returned None, which Kaggle plays as column 0. Is a return missing?"

_IMPORTS_FOURPLY = re.compile(r"(?m)^(import|from) fourply\b")
_USES_FILE_NAME = re.compile(r"(?m)^[^#\n]*\b__file__\b")
_EXPECTS_NO_FILE_NAME = re.compile(r"NameError|[\"']__file__[\"']")
_FINDS_ITS_FOLDER = re.compile(r"__raw_path__|__file__|sys\.path|co_filename|kaggle_simulations")


def note_on_loading(code: UserCode, bundle: Bundle, agent: Agent, *, as_kaggle: bool) -> str:
    """The first reason that shows before any move, if there is one."""
    if _IMPORTS_FOURPLY.search(bundle.source):
        return "It imports fourply, which Kaggle does not have."
    if as_kaggle:
        return ""
    name, last = last_callable(code.namespace)
    if last is not agent:
        return f"Kaggle calls the last function or class, which is {name}. Put the agent last."
    if argument_count(agent) != argument_count(agent, as_kaggle=True):
        return "Kaggle passes nothing to *args. Name the parameters: (observation, configuration)."
    if _USES_FILE_NAME.search(bundle.source) and not _EXPECTS_NO_FILE_NAME.search(bundle.source):
        return NO_FILE_NAME
    has_data = any(not path.endswith(CODE_SUFFIXES) for path, _ in bundle.files)
    if has_data and not any(map(_FINDS_ITS_FOLDER.search, code.sources.values())):
        return OTHER_FOLDER
    return "" if bundle.is_utf8 else NOT_UTF8


def note_on_move(code: UserCode, answer: object, helpers_before: int) -> str:
    """`helpers_before` counts the modules beside it that were imported when it had loaded."""
    if answer is None:
        return NONE_IS_0
    if not isinstance(answer, int):
        return f"It returned a value of type {type(answer).__name__}. {ONLY_INT}"
    is_late = code.helpers_imported > helpers_before
    return LATE_IMPORT if is_late and "sys.path" not in "".join(code.sources.values()) else ""
