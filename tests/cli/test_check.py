import json
import re
import shlex
from pathlib import Path

import pytest
from grading.samples import FAULTY, submission

from fourply.grading.findings import AdviceCode, Code

PAGE = (Path(__file__).parents[2] / "docs" / "checking.md").read_text("utf-8")
GOOD = "# Zoë’s player\n" + submission("negamax").decode()  # noqa: RUF001


def findings(fourply, content, *options):
    Path("ai.py").write_bytes(content)
    outcome = fourply("check", "ai.py", "--json", *options)
    report = json.loads(outcome.out)
    assert (outcome.status, report["passed"]) == ((1, False) if report["findings"] else (0, True))
    return report["findings"]


@pytest.mark.slow
def test_a_correct_file_passes_even_if_it_prints(fourply):
    Path("ai.py").write_bytes(
        submission("negamax", "    top, choice = -", "    print(board)\n    top, choice = -")
    )
    assert fourply("check", "ai.py") == (0, "Search:     passed\nEvaluation: passed\n", "")


@pytest.mark.slow
def test_the_documented_report_is_true_and_its_command_reruns_it(fourply):
    Path("ai.py").write_bytes(submission(*FAULTY["weak-pruning"][1]))
    outcome = fourply("check", "ai.py")
    assert outcome.status == 1
    assert f"$ fourply check ai.py\n{outcome.out}```" in PAGE
    rerun = shlex.split(re.search(r"Rerun: +fourply (.*)", outcome.out)[1])
    assert fourply(*rerun).out == outcome.out.split("Search: ")[0] + "This case fails.\n"
    Path("ai.py").write_bytes(submission("strict_soft"))
    assert fourply(*rerun) == (0, "This case passes.\n", "")


def test_every_code_is_documented():
    assert [code for code in (*Code, *AdviceCode) if f"`{code}`" not in PAGE] == []


def test_the_switch_allows_inner_nodes(fourply):
    source, case = submission("deepening"), ("--case", "search:4:3:distinct:1")
    assert findings(fourply, source, *case)[0]["code"] == "evaluates-inner-node"
    assert findings(fourply, source, *case, "--allow-inner-nodes") == []


@pytest.mark.slow
def test_the_seed_chooses_the_cases(fourply):
    source = submission(*FAULTY["negates-value"][0])
    one, again, other = (findings(fourply, source, "--seed", seed) for seed in "112")
    assert one == again != other


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_any_editor_will_do(fourply, encoding):
    content = GOOD.replace("\n", "\r\n").encode(encoding)
    assert findings(fourply, content, "--case", "search:4:2:distinct:1") == []


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b"x = 1\ndef f(:\n", "load-error", "line 2: SyntaxError"),
        (b"name = input('Name? ')", "load-error", "line 1: the code read input"),
        (b"exit()", "load-error", "called exit()"),
        (b"while True: pass", "timeout", "Loading the file took too long"),
        (b"", "missing-function", "is empty"),
        (b"\xef\xbb\xbf \r\n", "missing-function", "is empty"),
        (b"PK\3\4\24\0\0\0\x08\0\xff\xfe", "load-error", "not plain text"),
        (b'{"nbformat": 4, "cells": [', "load-error", "is a damaged notebook"),
        (b"raise ValueError('\\ud800')", "load-error", "ValueError"),
    ],
)
def test_a_file_that_cannot_run_gets_one_finding(fourply, content, code, words):
    (finding,) = findings(fourply, content, *(["--timeout", "0.3"] if code == "timeout" else []))
    assert (finding["code"], finding["parts"]) == (code, ["search", "evaluation"])
    assert words in finding["message"]


def test_a_students_text_stays_text(fourply):
    Path("ai.py").write_text("raise ValueError('\\x1b[2J[bold]')")
    out = fourply("check", "ai.py").out
    assert "\x1b" not in out
    assert "\\x1b[2J[bold]" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nothing.py"], "Cannot read nothing.py"),
        (["."], "Cannot read ."),
        (["ai.py", "--timeout", "0"], "above 0"),
        (["ai.py", "--case", "search:4"], "is not a case"),
        (["ai.py", "--case", "search::9:distinct:1"], "is not a case"),
        (["ai.py", "--case", "evaluation:1111111"], "Column 1 is full"),
    ],
)
def test_bad_arguments(fourply, arguments, words):
    Path("ai.py").write_text(GOOD, "utf-8")
    outcome = fourply("check", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
