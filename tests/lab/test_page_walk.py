"""A long, seeded walk through the lab, beside a model of what the student's work should be."""

import random
from dataclasses import dataclass
from math import inf

import pytest
from lab_client import preset

from fourply import Board, Engine, Heuristic
from fourply.grading.worksheet.log import Replayer

ACTIONS = 1000
DEPTH = 2
VIEWS = ["play", "tune", "search", "review"]
BASIC = preset("basic")["weights"]
PRESETS = {"basic": BASIC, "zero": dict.fromkeys(BASIC, 0)}
# The computer pauses before each reply, and the walk has hundreds of them.
HURRY = "{ const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, ms / 5); }"
SETTLED = """async ([wanted, patience]) => {
    const { state } = await labModule("state.js");
    const { steps } = await labModule("undo.js");
    const seen = () => ({
        view: state.view,
        moves: state.facts && state.moves,
        weights: Object.entries(state.heuristic.weights).sort(([a], [b]) => (a < b ? -1 : 1)),
        log: state.log.map(({ moves }) => moves.join("")).sort(),
        undone: steps().reverse().map(({ undone }) => Number(undone > 0)).join(""),
    });
    const end = Date.now() + patience;
    while (JSON.stringify(seen()) !== JSON.stringify(wanted) && Date.now() < end) {
        await new Promise((resolve) => setTimeout(resolve, 25));
    }
    return seen();
}"""


@dataclass
class Step:
    held: dict
    made: int
    undone: int = 0


class Model:
    """The work, and a history in which undoing exchanges a step's parts with the present ones."""

    def __init__(self):
        self.work = {"moves": [], "weights": BASIC}
        self.log, self.steps, self.clock = [], [], 0

    def discard(self, **changes):
        if held := {key: self.work[key] for key in changes if changes[key] != self.work[key]}:
            self.steps.append(Step(held, self._tick()))
        self.work.update(changes)

    def undo(self):
        self._exchange(self._last_done(), self._tick())

    def redo(self):
        since = getattr(self._last_done(), "made", 0)
        undone = [step for step in self.steps if step.undone > since]
        self._exchange(max(undone, key=lambda step: step.undone, default=None), 0)

    def _last_done(self):
        return next((step for step in reversed(self.steps) if not step.undone), None)

    def _exchange(self, step, undone):
        if step:
            present = {key: self.work[key] for key in step.held}
            self.work.update(step.held)
            step.held, step.undone = present, undone

    def _tick(self):
        self.clock += 1
        return self.clock


class Tab:
    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        self.views, self.at, self.earliest = ["play"], 0, 0

    def go(self, view):
        if view != self.views[self.at]:
            self.page.locator(f"#views [data-view={view}]").click()
            self.views[self.at + 1 :] = [view]
            self.at += 1
            self.earliest = max(self.earliest, self.at - 40)  # a browser keeps only 50 pages


class Walk:
    """`desk` starts and stops the server. The site has none, and keeps its address."""

    def __init__(self, lab, desk, seed):
        self.lab, self.desk, self.random, self.model = lab, desk, random.Random(seed), Model()
        self.address = desk.start() if desk else lab.address
        self.tabs = [self._open_tab()]
        self.tab.page.get_by_label("Who plays O").select_option("weights")
        self.tab.page.get_by_role("combobox", name="Depth").select_option(str(DEPTH))

    @property
    def tab(self):
        return self.tabs[0]

    def _open_tab(self):
        lab = self.lab.new_tab(self.address)
        lab.page.add_init_script(HURRY)
        lab.page.goto(self.address)
        lab.wait_for_view()
        return Tab(lab)

    def check(self):
        work = self.model.work
        for tab in self.tabs:
            wanted = {
                "view": tab.views[tab.at],
                "moves": work["moves"],
                "weights": sorted(map(list, work["weights"].items())),
                "log": sorted(self.model.log),
                "undone": "".join(str(int(step.undone > 0)) for step in self.model.steps),
            }
            assert tab.page.evaluate(SETTLED, [wanted, 30_000]) == wanted

    def view(self):
        self.tab.go(self.random.choice(VIEWS))

    def back(self):
        if self.tab.at > self.tab.earliest:
            self.tab.at -= 1
            self.tab.page.go_back()

    def forward(self):
        if self.tab.at + 1 < len(self.tab.views):
            self.tab.at += 1
            self.tab.page.go_forward()

    def reload(self):
        self.tab.page.reload()
        self.tab.lab.wait_for_view()

    def move(self):
        board = Board(self.model.work["moves"])
        if board.is_over:
            return self.new_game()
        self.tab.go("play")
        column = self.random.choice(board.legal_moves)
        self.tab.page.keyboard.press(str(column))
        board = board.play(column)
        if not board.is_over:
            engine = Engine(Heuristic(self.model.work["weights"]))
            board = board.play(engine.search(board, DEPTH).move)
        self.model.work["moves"] = list(board.moves)
        if board.is_over:
            self.model.log.append("".join(map(str, board.moves)))
        return None

    def new_game(self):
        self.tab.go("play")
        self.tab.page.keyboard.press("n")
        self.model.discard(moves=[])

    def edit(self):
        self.tab.go("tune")
        name, weight = self.random.choice(list(BASIC)), self.random.randint(-9, 40)
        field = self.tab.page.get_by_label(f"{name} weight")
        field.fill(str(weight))
        field.blur()
        self.model.discard(weights={**self.model.work["weights"], name: weight})

    def preset(self):
        self.tab.go("tune")
        name = self.random.choice(list(PRESETS))
        self.tab.page.get_by_role("button", name=name, exact=True).click()
        self.model.discard(weights=PRESETS[name])

    def undo(self):
        self.tab.page.keyboard.press("Control+z")
        self.model.undo()

    def redo(self):
        self.tab.page.keyboard.press("Control+Shift+z")
        self.model.redo()

    def other_tab(self):
        if len(self.tabs) == 1:
            self.tabs.append(self._open_tab())
        self.tabs.reverse()

    def close_tab(self):
        self.tabs.pop(0).page.close()
        self.tabs = self.tabs or [self._open_tab()]

    def restart(self):
        if self.desk:
            self.desk.wait_until_saved(self.tab.lab)
        for tab in self.tabs:
            tab.page.close()
        if self.desk:
            self.desk.stop()
            self.address = self.desk.start()
        self.tabs = [self._open_tab()]


ODDS = {
    "move": 330, "view": 100, "back": 100, "forward": 60, "edit": 100, "preset": 50, "undo": 120,
    "redo": 50, "new_game": 10, "reload": 25, "other_tab": 30, "close_tab": 20, "restart": 5,
}  # fmt: skip


@pytest.mark.long
def test_a_thousand_actions_lose_no_work_and_every_logged_move_replays(lab, request):
    is_site = request.node.get_closest_marker("site")
    walk = Walk(lab, None if is_site else request.getfixturevalue("desk"), seed=12)
    actions = walk.random.choices(list(ODDS), list(ODDS.values()), k=ACTIONS)
    assert set(actions) == set(ODDS)
    for number, action in enumerate(actions, 1):
        try:
            getattr(walk, action)()
            walk.check()
        except Exception as error:
            error.add_note(f"Action {number} failed. The last were {actions[:number][-15:]}.")
            raise

    held = walk.tab.page.evaluate("""labModule("undo.js").then(({ steps, heldBy }) =>
        steps().reverse().map((step) => Object.fromEntries(heldBy(step))))""")
    assert [
        {"moves": each["game"]["moves"]}
        if "game" in each
        else {"weights": each["heuristic"]["weights"]}
        for each in held
    ] == [step.held for step in walk.model.steps]

    log = walk.tab.page.evaluate("labModule('log.js').then((log) => log.logData())")
    replay = Replayer(inf, inf).replay(log)
    assert replay.problems == []
    assert len(log["games"]) > 20
    assert replay.moves_replayed == sum(len(moves) // 2 for moves in walk.model.log)
