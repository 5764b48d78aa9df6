"""Frame times of the lab's search tree at depth 5, in Chromium with no GPU.

    python benchmarks/lab_frames.py

Each row acts once a frame. A page at rest is measured beside them, and the target is a median frame
within 1.25 times its own. "Work" is the page's main thread: script, style, layout and paint.
"""

from __future__ import annotations

import shutil
import statistics
import sys
from collections.abc import Iterator

from measuring import print_table
from playwright.sync_api import Page, sync_playwright

from fourply.lab.state import Lab
from fourply.lab.web.server import serving

FRAMES = 240
TARGET = 1.25
TREE = "#v=1&view=search&moves=4453&opt.plies=5&opt.algorithm=minimax"

REPEAT = """async ([action, count]) => {
  const surface = document.querySelector(".tree-surface");
  const { x, width } = surface.getBoundingClientRect();
  const wheel = (turn) => surface.dispatchEvent(
    new WheelEvent("wheel", { clientX: x + width / 2, cancelable: true, ...turn }));
  const act = {
    rest: () => {},
    step: () => document.querySelector('[aria-label="Next step"]').click(),
    pan: (frame) => wheel({ deltaX: frame % 120 < 60 ? 20 : -20 }),
    zoom: (frame) => wheel({ deltaY: frame % 120 < 60 ? -50 : 50 }),
  }[action];
  const times = [];
  for (let frame = 0; frame <= count; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    act(frame);
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""

# The name, the rest of the address, how far to turn the wheel first, and the action.
CASES = [
    ("At rest", "&opt.tree=branch", 0, "rest"),
    ("Stepping, one branch", "&opt.tree=branch&opt.step=20000", 0, "step"),
    ("Stepping, whole tree", "&opt.tree=whole&opt.step=20000", 0, "step"),
    ("Panning, zoomed 7 times", "&opt.tree=whole", 780, "pan"),
    ("Panning among the leaves", "&opt.tree=whole", 2900, "pan"),
    ("Zooming in and out", "&opt.tree=whole", 0, "zoom"),
]


def measure(page: Page, address: str, turn: int, action: str) -> tuple[list[float], float]:
    """Each frame's milliseconds, and the mean of the main thread's work in one."""
    page.goto("about:blank")
    page.goto(address)
    page.locator(".tree .node").first.wait_for()
    page.locator(".tree-surface").hover()
    if turn:
        page.mouse.wheel(0, -turn)
    page.wait_for_timeout(1000)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds_worked() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    before = seconds_worked()
    frames = page.evaluate(REPEAT, [action, FRAMES])
    return frames, 1000 * (seconds_worked() - before) / FRAMES


def main() -> int:
    medians: list[float] = []

    def rows(page: Page, address: str) -> Iterator[list[str]]:
        for name, options, turn, action in CASES:
            frames, work = measure(page, address + TREE + options, turn, action)
            medians.append(statistics.median(frames))
            times = (medians[-1], statistics.quantiles(frames, n=20)[-1], work)
            yield [name, *(f"{ms:.1f} ms" for ms in times), f"{medians[-1] / medians[0]:.2f}"]

    with serving(Lab()) as (address, _), sync_playwright() as driver:
        chromium = shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        header = ["Minimax, depth 5", "Median frame", "95th percentile", "Work", "Against rest"]
        print_table(header, rows(page, address))
    return int(max(medians) > TARGET * medians[0])


if __name__ == "__main__":
    sys.exit(main())
