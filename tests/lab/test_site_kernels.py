"""The site's WebAssembly kernels against the native ones, down to the last node."""

import json
import re
from inspect import getsource

# A bare Python with the site's files, since no route of the lab tells how many nodes it searched.
WORKER = """
onmessage = async ({ data: { address, manifest, program } }) => {
  const indexURL = new URL(manifest.pyodide, address).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.js`);
  const createPyodideModule = (await import(`${indexURL}pyodide.asm.js`)).default;
  const python = await loadPyodide({ indexURL, createPyodideModule });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const { url } of [...manifest.parts.core, ...manifest.parts.kernels]) {
    const zip = await (await fetch(new URL(url, address))).arrayBuffer();
    python.unpackArchive(zip, "zip", { extractDir });
  }
  postMessage(python.runPython(program));
};
onunhandledrejection = (event) => postMessage(JSON.stringify(String(event.reason)));
"""
ASK = """([script, question]) => new Promise((resolve) => {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = (event) => resolve(event.data);
  worker.postMessage(question);
})"""


def observations():
    """Runs on both sides, so it imports what it needs."""
    import random
    from concurrent.futures import CancelledError

    from fourply import Board, Engine, Heuristic, Solver
    from fourply.arena.openings import balanced_openings
    from fourply.engine.errors import TimeLimitError
    from fourply.support.executor import cancelled_by

    chance, seen = random.Random(13), {}

    def position(width, height, plies, connect=4):
        board = Board(width=width, height=height, connect=connect)
        while board.ply < plies:
            quiet = [after for after in map(board.play, board.legal_moves) if not after.is_over]
            if not quiet:
                return position(width, height, plies, connect)
            board = chance.choice(quiet)
        return board

    solver, with_book = Solver(1, book=False, table_mb=4), Solver(1, table_mb=4)
    engines = [Engine(Heuristic.load(name)) for name in ("cells", "strong")]
    narrow = [(7, 6, 12, 4), (7, 6, 24, 4), (9, 6, 30, 4), (5, 4, 0, 4), (4, 12, 22, 4)]
    wide = [(9, 7, 34, 4), (16, 3, 30, 4), (5, 4, 0, 3), (8, 8, 44, 5), (10, 7, 52, 6)]
    for width, height, plies, connect in narrow + wide:
        for index in range(6):
            board = position(width, height, plies + index, connect)
            found = [engine.search(board, 3 + index) for engine in engines]
            seen[f"{width}x{height} {board.moves}"] = (
                [(one.value, one.line, one.depth, one.nodes, one.leaves) for one in found],
                (solver.analyse(board), solver.principal_line(board), solver.nodes),
            )
    seen["book"] = [with_book.analyse(position(7, 6, plies)) for plies in range(8)]
    seen["openings"] = [board.moves for board in balanced_openings(10, seed=1)]
    long_searches = engines[0].search(Board(), 13), engines[1].search(Board(), nodes=100_000)
    seen["long"] = [(one.value, one.line, one.depth, one.nodes) for one in long_searches]

    # None of these would end for minutes, unless it was stopped.
    seen["stopped"] = [engines[0].search(Board(), 42, seconds=0.05).depth < 42]
    try:
        solver.solve(Board(width=9, height=6), seconds=0.1)
    except TimeLimitError:
        seen["stopped"].append("out of time")
    for search in (solver.solve, lambda board: engines[0].search(board, 42)):
        try:
            with cancelled_by(iter([False, False, True]).__next__):
                search(Board(width=9, height=6))
        except CancelledError:
            seen["stopped"].append("cancelled")
    solver.reset()
    seen["afterwards"] = solver.solve(Board("2243456123")), solver.nodes
    return seen


def memory_for_more_sizes():
    """By how many MB Python's memory grows, once a first small board has been solved."""
    from pyodide_js import _module

    from fourply import Board
    from fourply.players.solvers import solver_for_size

    sizes = []
    for width, height in [(4, 4), (5, 4), (4, 5), (5, 5), (6, 4)]:
        board = Board("1234", width=width, height=height)
        solver_for_size(board.geometry).solve(board)
        sizes.append(_module.HEAPU8.length >> 20)
    return sizes[-1] - sizes[0]


def test_values_lines_scores_and_node_counts_equal_native(
    browser, site_folder, site_address, monkeypatch
):
    monkeypatch.setattr("fourply.kernels.variants.IN_WASM", True)  # counts differ by variant
    index = (site_folder / "index.html").read_text(encoding="utf-8")
    manifest = json.loads(re.search(r'id="site">(.*?)</script>', index, re.DOTALL)[1])
    sources = "".join(map(getsource, (memory_for_more_sizes, observations)))
    program = f"{sources}import json\njson.dumps([memory_for_more_sizes(), observations()])"
    question = {"address": site_address, "manifest": manifest, "program": program}
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site_address + manifest["pyodide"])  # the server's bare list of a folder
        growth, in_browser = json.loads(page.evaluate(ASK, [WORKER, question]))
    assert growth < 16  # less than one more table
    assert in_browser == json.loads(json.dumps(observations()))
    assert in_browser["stopped"] == [True, "out of time", "cancelled", "cancelled"]
