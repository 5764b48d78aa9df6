"""The site's code worker: the faults of a real process, and nothing left for the next text."""

import json
from pathlib import Path

import pytest
from grading.samples import EVALUATIONS, FAULTY, SEARCHES, submission

from fourply.lab.service import ask
from fourply.lab.state import Lab

RUN = """async ([route, question, source]) => {
  (await labModule("state.js")).update({ code: { name: "mine.py", source } });
  const { codeLane, codeOutput } = await labModule("code/running.js");
  let output = "";
  codeOutput.addEventListener("output", ({ detail }) => (output += detail));
  return codeLane([]).post(route, question).then(
    (answer) => ({ ...answer, output }),
    ({ code, message }) => ({ code, message }),
  );
}"""
# It stops the code once the worker has said that the code is running.
STOP = """async (source) => {
  const { codeLane, stopCode } = await labModule("code/running.js");
  (await labModule("state.js")).update({ code: { name: "mine.py", source } });
  codeWorkers.at(-1).addEventListener("message", ({ data }) => data.type === "call" && stopCode(), {
    signal: (window.stopping = new AbortController()).signal,
  });
  const error = await codeLane([]).post("check", { file: "file-1" }).catch((error) => error);
  stopping.abort();
  return error.constructor.name;
}"""
COUNT_WORKERS = """() => {
window.codeWorkers = [];
window.Worker = class extends Worker {
  constructor(url, options) {
    super(url, options);
    if (options?.name === "fourply-code") codeWorkers.push(this);
  }
};
}"""
OLDER_WORDING = " while calling a Python object"  # of a RecursionError, at some depths
FILE = {"file": "file-1"}
MISBEHAVING = [
    "def f(:\n    pass",
    "print('before')\nname = input()",
    "import sys\nsys.exit(3)",
    "import os\nos._exit(3)",
    "def f():\n    f()\nf()",
    "def f(n):\n    return max(f(n) for _ in [1])\nf(0)",
    "import functools\n@functools.cache\ndef f(n):\n    return f(n + 1)\nf(0)",
    "while True:\n    print('x' * 10**5)",
    "kept = []\nwhile True:\n    kept.append(bytearray(10**8))",
    "import numpy as np\nprint(np.random.randint(1000))\nnp.zeros(3)[5]",
    "import fourply\nfourply.Engine()",
]
LITTER = """
import builtins, heapq, logging, os, sys
import fourply, fourply.course
builtins.litter = heapq.litter = fourply.Board.litter = fourply.course.c4_end = 1
os.environ["LITTER"] = "1"
sys.path.append("litter")
logging.basicConfig(format="litter")
open("litter", "w").close()
"""
LOOK = """
import builtins, heapq, logging, os, sys
import fourply, fourply.course
print([hasattr(each, "litter") for each in (builtins, heapq, fourply.Board)], os.listdir())
print(callable(fourply.course.c4_end), "LITTER" in os.environ, "litter" in sys.path)
logging.warning("clean")
"""
COUNTING = """
moves = 0
def player(board, player):
    global moves
    moves += 1
    return moves
"""
RIGHTMOST = """
def eval_fn(board, max_player, player_up):
    return 0
def create_ab_minimax_player(eval_fn, depth):
    return lambda board, player: board.legal_moves[-1]
"""


class CodeWorker:
    def __init__(self, site_lab):
        self.page = site_lab.open()
        self.page.evaluate(COUNT_WORKERS)

    @property
    def starts(self):
        return self.page.evaluate("codeWorkers.length")

    def ask(self, source, route="check", **question):
        return self.page.evaluate(RUN, [route, question or FILE, source])

    def check_as_natively(self, source):
        Path("mine.py").write_text(source)
        (native,) = ask(Lab(["mine.py"]), "check", json.dumps(FILE))
        assert comparable(self.ask(source)) == comparable(json.loads(native.json)), source


def comparable(report):
    """Each version of Python words a traceback in its own way, and a loop stops on any line."""
    cards = [
        card
        | {"evidence": "", "message": card["message"].removesuffix(OLDER_WORDING)}
        | ({"line": None} if card["code"] == "timeout" else {})
        for card in report["cards"]
    ]
    return {**report, "cards": cards}


@pytest.fixture
def worker(warm_site_lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return CodeWorker(warm_site_lab)


def test_one_python_outlives_every_mistake_and_keeps_nothing_of_it(worker):
    assert worker.starts == 0
    first = worker.ask(COUNTING, "move", player="file-1")
    second = worker.ask(COUNTING, "move", player="file-1", moves="17")
    edited = worker.ask(COUNTING + "\n", "move", player="file-1", moves="1727")
    assert [move["column"] for move in (first, second, edited)] == [1, 2, 1]
    assert worker.ask(RIGHTMOST, "move", player="file-1-search")["column"] == 7

    for source in (*MISBEHAVING, LITTER, LOOK):
        worker.check_as_natively(source)
    assert worker.starts == 1

    for endless in ("while True:\n    pass", "sum(range(10**12))"):
        assert worker.page.evaluate(STOP, endless) == "Dropped"
    assert worker.ask(RIGHTMOST, "move", player="file-1")["column"] == 1
    assert worker.starts > 1


@pytest.mark.long
def test_endless_code_times_out_or_has_its_python_ended(worker, warm_site_lab):
    worker.check_as_natively("print('before')\nwhile True: pass")
    worker.check_as_natively("import time\ntime.sleep(1000)")
    (card,) = worker.ask("while True:\n try: input()\n except: pass")["cards"]
    assert card["code"] == "timeout" and worker.starts == 1

    assert "could not be interrupted" in worker.ask("sum(range(10**12))")["message"]
    nested = "a = []\nfor _ in range(10**5):\n    a = [a]\nrepr(a)"
    assert "made Python stop" in worker.ask(nested)["message"]
    warm_site_lab.faults.clear()  # Pyodide's own report of that
    worker.check_as_natively("1 / 0")


@pytest.mark.long
def test_every_sample_of_the_checker_gets_the_same_findings(worker):
    correct = [(style,) for style in (*SEARCHES, *EVALUATIONS)]
    for sample in (*correct, *(edits for samples in FAULTY.values() for edits in samples)):
        worker.check_as_natively(submission(*sample).decode())
