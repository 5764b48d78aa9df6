"""Checking one submission, and naming its mistakes."""

from __future__ import annotations

import os
import shlex
import subprocess
from contextlib import closing
from dataclasses import replace

from fourply.grading.adapting.adapter import Adapter, adapted, without_submission
from fourply.grading.adapting.wording import reworded, reworded_advice
from fourply.grading.checks.cases import LOAD, Case, EvaluationCase, parse_case
from fourply.grading.checks.evaluation.check import check_evaluation
from fourply.grading.checks.running.failures import (
    FUNCTIONS,
    adapter_error,
    finding_for,
    missing_function,
)
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.check import check_search
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Advice, Code, Finding, Part, Report
from fourply.players.bundle import Bundle
from fourply.support.files import MAX_TEXT_CHARACTERS

DEFAULT_SECONDS = 10.0
_OUR_OWN = Conventions()


def check(
    bundle: Bundle,
    *,
    seed: int = 0,
    conventions: Conventions = _OUR_OWN,
    seconds: float = DEFAULT_SECONDS,
    case: str | None = None,
    adapter: Adapter | None = None,
) -> Report:
    """Judge a Python file's search and evaluation. Whatever is wrong with it is a finding.

    `seconds` limits loading and each search.
    `case`, from a finding's `rerun`, takes the place of all the cases. Threads may call this at
    the same time. A fault of the `adapter` is no finding, but an `AdapterError`.
    """
    only = None if case is None else parse_case(case)
    name = bundle.name
    findings: list[Finding] = []
    advice: list[Advice] = []
    with closing(Runner(adapted(bundle, adapter) if adapter else bundle, seconds)) as runner:
        if unloadable := _load(runner, bundle):
            if adapter:
                _require_loading(without_submission(bundle, adapter), seconds)
            findings.append(unloadable)
        else:
            parts = [part for part in Part if only in (None, LOAD) or _part_of(only) is part]
            missing = [part for part in parts if FUNCTIONS[part] not in runner.functions]
            findings += [missing_function(part, name, runner.functions) for part in missing]
            parts = [part for part in parts if part not in missing and only != LOAD]
            if Part.SEARCH in parts:
                search = only if isinstance(only, Case) else None
                findings += check_search(runner, seed, search, conventions)
            if Part.EVALUATION in parts:
                chosen = only if isinstance(only, EvaluationCase) else None
                mistakes, advice = check_evaluation(runner, seed, chosen, conventions)
                findings += mistakes
    options = conventions.flags
    if adapter:
        options += ["--adapter", adapter.name]
        findings = [reworded(finding, adapter.settings) for finding in findings]
        advice = [reworded_advice(each, adapter.settings) for each in advice]
    commands = (_command(name, "--case", finding.rerun, *options) for finding in findings)
    complete = (replace(f, rerun=command) for f, command in zip(findings, commands, strict=True))
    return Report(name, tuple(complete), tuple(advice))


def _require_loading(adapter: Bundle, seconds: float) -> None:
    with closing(Runner(adapter, seconds)) as runner:
        if failure := runner.load():
            raise adapter_error(failure)


def _load(runner: Runner, bundle: Bundle) -> Finding | None:
    text = bundle.source

    def unusable(problem: str, fix: str) -> Finding:
        message = f"{bundle.name} {problem}."
        return Finding(Code.LOAD_ERROR, tuple(Part), message, fix, rerun=LOAD)

    if not text.strip():
        message, fix = f"{bundle.name} is empty.", "Save your work, and check that file."
        return Finding(Code.MISSING_FUNCTION, tuple(Part), message, fix, rerun=LOAD)
    if not bundle.is_plain_text:
        return unusable("is not plain text", "Hand in the .py file, not a document or an archive.")
    if len(text) > MAX_TEXT_CHARACTERS:
        return unusable(f"has over {MAX_TEXT_CHARACTERS:,} characters", "Is it the right file?")
    failure = runner.load()
    return replace(finding_for(failure, None), rerun=LOAD) if failure else None


def _part_of(case: object) -> Part:
    return Part.SEARCH if isinstance(case, Case) else Part.EVALUATION


def _command(name: str, *options: str) -> str:
    words = ["fourply", "check", f"./{name}" if name.startswith("-") else name, *options]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
