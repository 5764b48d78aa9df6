"""Starting the site, and all that can go wrong with it."""

import re

import pytest

from fourply import Board, Solver
from fourply.engine.book import shipped_book

expect = pytest.importorskip("playwright.sync_api").expect

ASK = """
const { python } = await labModule("site/transport.js");
const all = async (route, body, signal) => {
  const lines = [];
  for await (const line of python.ask(route, body, { signal })) lines.push(line);
  return lines;
};
"""
PEEK = """
const SOLVER = "import fourply as fp; solver = fp.engine.solver.shared_solver()";
self.bookTaken = () => loading.get("book");
self.bookPlies = () => pyodide.runPython(`${SOLVER}; solver.scorer.book.plies`);
self.analysed = (moves) =>
  pyodide.runPython(`${SOLVER}; f"{solver.analyse(fp.Board('${moves}'))} {solver.nodes}"`);
"""
NO_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} }"


def stones(page):
    return page.locator("#board .stones > *")


def message(page, text):
    return page.locator("#messages .message, #unfit").filter(has_text=text)


def test_a_first_visit_outlasts_failed_downloads_a_long_search_and_a_crash(site_lab):
    lab, page = site_lab, site_lab.page
    lab.expect_no_server()
    page.add_init_script(
        "window.Worker = class extends Worker { constructor(...a) { self.last = super(...a); } }"
    )
    page.context.route("**/core-*/wheels.zip", lambda it: it.abort(), times=1)
    page.context.route("**/kernels-*/*", lambda it: it.abort())
    page.context.route("**/book-*/*", lambda it: it.abort())  # which nobody is told of
    page.goto(lab.address)
    expect(message(page, "could not be downloaded")).to_be_visible()
    lab.column(4).click()
    page.get_by_role("button", name="Try again").click()
    expect(message(page, "Then column 4 is played")).to_be_visible()
    expect(stones(page)).to_have_count(1)

    expect(message(page, "could not be downloaded")).to_be_visible()  # the reply needs the engine
    page.context.unroute("**/kernels-*/*")
    page.get_by_role("button", name="Try again").click()
    expect(stones(page)).to_have_count(2)
    expect(page.locator("#messages .message")).to_have_count(0)

    # Without a book this solve cannot end early, and once cancelled it takes no more turns.
    order = page.evaluate(f"""async () => {{ {ASK}
        const [order, stop] = [[], new AbortController()];
        const long = all("move", {{ width: 9, height: 6, player: "perfect" }}, stop.signal)
            .catch((error) => order.push(error.constructor.name));
        for (const moves of ["1", "2", "3"]) {{
            await new Promise((resolve) => setTimeout(resolve, 150));
            order.push((await all("position", {{ moves }}))[0].moves);
        }}
        stop.abort();
        await long;
        return order;
    }}""")
    assert order == ["1", "2", "3", "Dropped"]

    crash = "last.dispatchEvent(new ErrorEvent('error', { message: 'unreachable' }))"
    page.evaluate(crash)
    lab.column(1).click()
    expect(stones(page)).to_have_count(4)
    assert lab.state("moves")[::2] == [4, 1]


def test_the_book_comes_last_and_no_move_waits_for_it(site_lab, site_folder):
    lab, page, held = site_lab, site_lab.page, []
    page.context.route("**/book-*/*", lambda it: held.append(it))
    script = next(site_folder.glob("*/js/site/worker.js")).read_text() + PEEK
    page.context.route(
        "**/site/worker.js", lambda it: it.fulfill(body=script, content_type="text/javascript")
    )
    page.goto(f"{lab.address}#v=1&view=play&o=perfect")
    lab.column(4).click()
    expect(stones(page)).to_have_count(2)
    while not held:
        page.wait_for_timeout(50)
    [worker] = page.workers
    assert worker.evaluate("bookPlies()") == 8
    expect(page.locator("#messages .message")).to_have_count(0)

    held.pop().continue_()
    assert worker.evaluate("bookTaken().then(bookPlies)") == shipped_book().plies
    moves = "444555542211"[: shipped_book().plies - 1]
    lab.column(4).click()
    expect(stones(page)).to_have_count(4)
    assert (
        worker.evaluate("(moves) => analysed(moves)", moves)
        == f"{Solver().analyse(Board(moves))} 0"
    )


def test_a_second_crash_waits_for_the_user(site_lab):
    page = site_lab.page
    page.add_init_script("""window.starts = 0; window.Worker = class extends EventTarget {
        constructor() {
            super();
            starts++;
            setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "trap" })));
        }
        postMessage() {}
        terminate() {}
    }""")
    page.goto(site_lab.address)
    expect(message(page, "Your work is not lost")).to_be_visible()
    assert page.evaluate("starts") == 2


@pytest.mark.parametrize("least", [0, 1_000_000], ids=["any-module", "python-itself"])
def test_too_little_memory_is_named(site_lab, site_folder, least):
    page = site_lab.page
    script = next(site_folder.glob("*/js/site/worker.js")).read_text()
    refuse = f"""const real = WebAssembly.instantiate;
    WebAssembly.instantiate = async (code, imports) => {{
        if ((code.byteLength ?? 0) < {least}) return real(code, imports);
        throw new RangeError("Out of memory: Cannot allocate Wasm memory for new instance");
    }};"""
    page.context.route(
        "**/site/worker.js",
        lambda it: it.fulfill(body=script + refuse, content_type="text/javascript"),
    )
    page.goto(site_lab.address)
    expect(message(page, "Close other tabs")).to_be_visible()
    page.close()
    # Pyodide leaves the refusal uncaught, so the browser may log it as well.
    site_lab.faults[:] = [fault for fault in site_lab.faults if "Out of memory" not in fault]


def test_a_links_board_is_drawn_before_python_starts(site_lab):
    site_lab.page.add_init_script(NO_PYTHON)
    site_lab.page.goto(f"{site_lab.address}#v=1&view=review&moves=4453")
    expect(stones(site_lab.page).last).to_be_visible()
    expect(stones(site_lab.page)).to_have_count(4)
    expect(message(site_lab.page, "Loading Python")).to_be_visible()


def test_a_column_typed_while_python_loads_is_kept(site_lab):
    site_lab.page.add_init_script(NO_PYTHON)
    site_lab.page.goto(f"{site_lab.address}#v=1&view=play&o=perfect")
    expect(message(site_lab.page, "Loading Python")).to_be_visible()
    site_lab.page.keyboard.press("4")
    expect(message(site_lab.page, "Then column 4 is played")).to_be_visible()


def test_two_sites_on_one_host_keep_their_own_work(site_lab):
    lab, page = site_lab, site_lab.page
    page.context.add_init_script(NO_PYTHON)
    other = lab.address + "other-course/"
    page.context.route(
        f"{other}**", lambda it: it.continue_(url=it.request.url.replace(other, lab.address))
    )
    page.goto(lab.address)
    lab.wait_for_view()
    page.evaluate("labModule('state.js').then((it) => it.update({ depth: 7 }))")
    for address, depth in ((other, 4), (lab.address + "index.html", 7)):
        page.goto(address)
        lab.wait_for_view()
        assert lab.state("depth") == depth


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("delete Promise.withResolvers", "too old"),
        ("delete window.WebAssembly", "Allow it"),
        ("window.Worker = function () { throw new DOMException('denied'); }", "cannot run"),
        (
            """Object.defineProperty(window, "localStorage", {
                get() { throw new DOMException("denied", "SecurityError"); },
            })""",
            "storage is blocked",
        ),
    ],
    ids=["old", "no-wasm", "no-workers", "blocked-storage"],
)
def test_an_unfit_browser_is_told_what_to_do(site_lab, script, advice):
    site_lab.page.add_init_script(f"{NO_PYTHON}; {script}")
    site_lab.page.goto(site_lab.address)
    expect(message(site_lab.page, advice)).to_be_visible()


def test_a_page_opened_from_a_folder_asks_for_a_link(browser, site_folder):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site_folder / "index.html").resolve().as_uri())
        expect(message(page, "Open the link")).to_be_visible()


def test_a_script_that_fails_to_download_can_be_tried_again(site_lab):
    page = site_lab.page
    site_lab.expect_no_server()
    page.add_init_script(NO_PYTHON)
    page.route("**/js/board.js", lambda it: it.abort())
    page.goto(site_lab.address)
    expect(message(page, "Check your connection")).to_be_visible()
    page.unroute("**/js/board.js")
    page.get_by_role("button", name="Try again").click()
    site_lab.wait_for_view()


@pytest.mark.parametrize("gone", ["page", "core"])
def test_an_old_page_whose_files_have_gone_gives_way_to_the_new(site_lab, site_folder, gone):
    page = site_lab.page
    site_lab.expect_refusal()
    site_lab.expect_no_server()
    old = re.sub(rf"\b{gone}-[0-9a-f]+/", f"{gone}-0/", (site_folder / "index.html").read_text())
    page.route(site_lab.address, lambda it: it.fulfill(body=old, content_type="text/html"), times=1)
    page.context.route("**/pyodide.asm.*", lambda it: None)  # Python need not start for this
    page.goto(site_lab.address, wait_until="commit")
    if gone == "core":
        expect(message(page, "has been updated")).to_be_visible()
        page.get_by_role("button", name="Reload").click()
    expect(message(page, "Loading Python")).to_be_visible()
    assert f"{gone}-0/" not in page.content()
