"""The built site in Chromium, beside bare Pyodide, the native solver and `fourply check`.

make site && python benchmarks/site.py [--site site] [--games 12] [--starts 5] [--seed 1]

Every start is a first visit, in a new profile. The files come from this machine, so the times
leave out the network. Linux only. The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from lab import DEPTH, Row, generated_positions, report, time_row
from measuring import random_boards, timed
from playwright.sync_api import Browser, Page, sync_playwright

from fourply.lab.service import ask
from fourply.lab.state import Lab
from fourply.site.downloads import node_modules

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chromium import FLAGS, SCRIPTS
from coursework import CORRECT
from site_host import EMPTY_PAGE, hosting

SITE_MB, FIRST_MOVE_MB, TAB_MB = 35, 12, 600
START_RATIO, SOLVER_RATIO, CHECK_RATIO = 2, 5, 5
SLIDER_SECONDS, VERDICT_SECONDS = 0.2, 1.0
HARD_POSITIONS, HARD_PLY = 300, 12  # the first ply whose columns are beyond the book
CHECKS = 3

# A worker that only starts Pyodide and runs one line. The clock is the page's, as for the site.
BARE_START = """(folder) => new Promise((resolve, reject) => {
    const script = `import { loadPyodide } from "${folder}pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1 + 1"));`;
    const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    worker.onmessage = () => resolve(performance.now() / 1000);
    worker.onerror = () => reject(new Error("Pyodide did not start"));
})"""
# Click as soon as the board takes a move. The times are those of the move, and of the reply.
FIRST_MOVE = """async () => {
    const { state, subscribe } = await labModule("state.js");
    const reach = (ply) => new Promise((resolve) => {
        const look = () => state.facts && state.ply >= ply && resolve(performance.now() / 1000);
        subscribe(look);
        look();
    });
    await reach(0);
    window.playableAt = Date.now();
    document.querySelectorAll("#board .column")[3].click();
    window.reply = reach(2);
    return reach(1);
}"""
VERDICT = """async (moves) => {
    const { lane } = await labModule("api.js");
    const [scores, started] = [{}, performance.now()];
    await lane([]).stream("scores", { moves }, ({ column, score }) => (scores[column] = score));
    return [(performance.now() - started) / 1000, scores];
}"""
# From the slider's event to the frame that shows the new values.
SLIDE = """async ([moves, number]) => {
    const { state, update } = await labModule("state.js");
    const board = document.getElementById("board");
    const until = async (condition) => {
        do await new Promise(requestAnimationFrame);
        while (!condition());
    };
    update({ moves: [...moves].map(Number), ply: moves.length });
    const isJudged = () => document.querySelector(".choice-note:is(.good, .warn, .bad)");
    await until(() => state.facts && !("valuing" in board.dataset) && isJudged());

    const sliders = document.querySelectorAll(".detector input[type=range]");
    const slider = sliders[number % sliders.length];
    let hasAsked = false;
    const watcher = new MutationObserver(() => (hasAsked = true));
    watcher.observe(board, { attributeFilter: ["data-valuing"] });
    const started = performance.now();
    const goesUp = slider.valueAsNumber < Number(slider.max);
    slider.stepUp(goesUp ? 1 : -1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await until(() => hasAsked && !("valuing" in board.dataset));
    watcher.disconnect();
    return (performance.now() - started) / 1000;
}"""
CHECK = """async (source) => {
    (await labModule("state.js")).update({ code: { name: "mine.py", source } });
    const { codeLane } = await labModule("code/running.js");
    const started = performance.now();
    const { passed } = await codeLane([]).post("check", { file: "file-1" });
    if (!passed) throw new Error("a correct file failed its check");
    return (performance.now() - started) / 1000;
}"""


def new_tab(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=SCRIPTS / "lab-module.js")
    return page


def first_move(page: Page, address: str) -> float:
    page.goto(address)
    page.wait_for_selector("#board .column")
    return page.evaluate(FIRST_MOVE)


def size_row(name: str, size: int, most: int | None, detail: str = "") -> Row:
    cells = [name, f"{size / 1e6:.1f} MB", f"at most {most} MB" if most else "", detail]
    return cells, not most or size <= most * 1e6


def ratio_row(name: str, ours: float, theirs: float, most: int | None, detail: str = "") -> Row:
    times = f"{ours:.2f} s against {theirs:.2f} s{detail}"
    cells = [name, f"{ours / theirs:.1f}×", f"at most {most}×" if most else "", times]
    return cells, not most or ours <= most * theirs


def size_rows(browser: Browser, site: Path, address: str) -> Iterator[Row]:
    sizes = [path.stat().st_size for path in site.rglob("*") if path.is_file()]
    yield size_row("The site", sum(sizes), SITE_MB, f"{len(sizes)} files")
    with new_tab(browser) as page:
        requests = []
        page.context.on("request", lambda request: requests.append(request))
        first_move(page, address)
        playable_at = page.evaluate("reply.then(() => playableAt)")
    early = [request for request in requests if request.timing["startTime"] <= playable_at]
    for name, fetched, most in [
        ("Fetched before the first move can be played", early, FIRST_MOVE_MB),
        ("Fetched before the computer's reply", requests, None),
    ]:
        names = {each.url.removeprefix(address) for each in fetched if each.url.startswith(address)}
        files = [(site / (name or "index.html")).read_bytes() for name in names]
        detail = f"{len(files)} files, {sum(map(len, files)) / 1e6:.1f} MB as they are"
        packed = sum(len(gzip.compress(content, 6)) for content in files)
        yield size_row(f"{name}, with gzip", packed, most, detail)


def start_rows(browser: Browser, address: str, starts: int) -> Iterator[Row]:
    bare, moves, replies = [], [], []
    with hosting(node_modules() / "pyodide") as pyodide:
        for _ in range(starts):
            with new_tab(browser) as page:
                page.goto(urljoin(pyodide, EMPTY_PAGE))
                bare.append(page.evaluate(BARE_START, pyodide))
            with new_tab(browser) as page:
                moves.append(first_move(page, address))
                replies.append(page.evaluate("reply"))
    beside, detail = "beside a start of npm's Pyodide", f", medians of {starts}"
    yield ratio_row(f"The first move, {beside}", median(moves), median(bare), START_RATIO, detail)
    yield ratio_row("The computer's reply, likewise", median(replies), median(bare), None, detail)


def solver_rows(page: Page, positions: list[str], seed: int) -> Iterator[Row]:
    """Each position in the site and then here, so that both tables see the same work."""
    lab = Lab()
    lab.warm_up()

    def in_turn(moves: str) -> tuple[float, float]:
        in_site, scores = page.evaluate(VERDICT, moves)
        native, replies = timed(list, ask(lab, "scores", json.dumps({"moves": moves})))
        columns = [json.loads(reply.json) for reply in replies]
        assert scores == {str(each["column"]): each["score"] for each in columns}, moves
        return in_site, native

    verdicts = [in_turn(moves)[0] for moves in positions]
    yield time_row("Perfect verdict on every column", verdicts, VERDICT_SECONDS)
    boards = random_boards(HARD_POSITIONS, range(HARD_PLY, HARD_PLY + 1), seed)
    times = [in_turn("".join(map(str, board.moves))) for board in boards]
    in_site, native = map(sum, zip(*times, strict=True))
    detail = f", on {HARD_POSITIONS} random positions of {HARD_PLY} plies"
    yield ratio_row("The solver, beside the native one", in_site, native, SOLVER_RATIO, detail)


def slider_rows(page: Page, address: str, positions: list[str]) -> Iterator[Row]:
    for preset in ("basic", "strong"):
        page.goto(f"{address}#v=1&view=tune&o=person&depth={DEPTH}&weights={preset}")
        page.wait_for_selector(".choice-note")
        times = [page.evaluate(SLIDE, [moves, number]) for number, moves in enumerate(positions)]
        name = f"Slider to new values on screen at depth {DEPTH}, `{preset}`"
        yield time_row(name, times, SLIDER_SECONDS)


def check_rows(page: Page) -> Iterator[Row]:
    page.locator("#views [data-view=code]").click()
    page.wait_for_selector(".cm-content")
    in_site, native = [], []
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "mine.py")).write_text(CORRECT, "utf-8")
        command = [sys.executable, "-m", "fourply", "check", file]
        for edit in range(1 + CHECKS):
            in_site.append(page.evaluate(CHECK, f"{CORRECT}# edit {edit}\n"))
            native.append(timed(subprocess.check_output, command)[0])
    first, *later = in_site
    name = "The first Check, with its Python's start, beside `fourply check`"
    yield ratio_row(name, first, median(native), CHECK_RATIO)
    detail = f", median of {CHECKS}"
    yield ratio_row("A later Check, likewise", median(later), median(native), CHECK_RATIO, detail)


def memory_row(browser: Browser, page: Page) -> Row:
    """The tab's process holds the page and both workers. Its figure includes Chromium's code."""
    assert len(page.workers) == 2
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    peak = max(
        1024 * int(Path(f"/proc/{each['id']}/status").read_text().split("VmHWM:")[1].split()[0])
        for each in processes
        if each["type"] == "renderer"
    )
    return size_row("The tab's peak memory", peak, TAB_MB, "after all the above, with both workers")


def rows(site: Path, games: int, starts: int, seed: int) -> Iterator[Row]:
    with ProcessPoolExecutor(1) as elsewhere:  # so that the native solver has seen none of them
        positions = elsewhere.submit(generated_positions, games, seed).result()
    with hosting(site) as address, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield from size_rows(browser, site, address)
        yield from start_rows(browser, address, starts)
        page = new_tab(browser)
        first_move(page, address)
        page.evaluate("reply")
        yield from solver_rows(page, positions, seed)
        yield from slider_rows(page, address, positions[::3])
        yield from check_rows(page)
        yield memory_row(browser, page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path(__file__).parents[1] / "site")
    parser.add_argument("--games", type=int, default=12, help="to generate positions from")
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    report(rows(options.site, options.games, options.starts, options.seed))


if __name__ == "__main__":
    main()
