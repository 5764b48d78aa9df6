"""The Code view: a named file in the local lab, and the editor in the site."""

import re
from contextlib import contextmanager

import pytest
from chromium import DESKTOP
from coursework import CORRECT, SEARCH, UNPRUNED, WRAPPER
from lab_client import open_api
from playwright.sync_api import expect

from fourply.grading.cards import card_of
from fourply.grading.checker import check
from fourply.grading.worksheet.log import problems_in
from fourply.players.bundle import bundle_of

PDF = b"%PDF-1.7\n1 0 obj\n<<>>\nendobj\n"
SEES_ONLY_WINS = "def eval_fn(board, me, up):\n    return int(board.winner == me)\n"
DROPPED = """() => {
    const data = new DataTransfer();
    data.items.add(new File([], "dropped.py"));
    return data;
}"""
CRASHING = """\
def half(number):
    return number / 0


print("<b>loaded</b>")
half(1)
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def headline(page):
    return page.locator("#panel .headline")


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def lab_with(lab, *files):
    with open_api(files) as api:
        tab = lab.new_tab(api.address)
        yield tab
        tab.page.close()


@pytest.mark.server_only
def test_with_no_file_it_says_how_to_name_one(lab):
    page = lab.open("code", moves="44")
    expect(page.locator("#panel pre")).to_have_text(re.compile(r"^fourply lab \w+\.py$"))
    for key in ("3", "ArrowLeft"):
        page.keyboard.press(key)
    assert (lab.state("moves"), lab.state("ply")) == ([4, 4], 2)


@pytest.mark.server_only
def test_a_named_file_is_shown_and_read_again_at_each_check(lab, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(CORRECT, "utf-8")
    with lab_with(lab, file) as tab:
        page = tab.open("code")
        lines, marked = page.locator(".code-listing li"), page.locator(".code-marked")
        expect(lines).to_have_count(len(CORRECT.splitlines()))

        file.write_text(CRASHING, "utf-8", newline="\r\n")
        press(page, "Check")
        expect(marked).to_have_text(["    return number / 0", "half(1)"])
        expect(page.locator(".code-output pre")).to_contain_text("<b>loaded</b>")
        page.get_by_role("button", name="line 6, in <module>").click()
        expect(lines.nth(5)).to_be_focused()
        tab.check_accessibility()

        file.write_text(UNPRUNED, "utf-8")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator(".code-status")).to_contain_text("The code has changed")
        page.locator(".code-listing").press("Control+Enter")
        report = check(bundle_of("mine.py", UNPRUNED.encode()), seed=0)
        cards = [card_of(each) for each in (*report.findings, *report.advice)]
        expect(page.locator(".code-message")).to_have_text([card.message for card in cards])
        expect(page.locator(".code-status .badge")).to_have_text(
            ["Search fails", "Evaluation passes"]
        )
        expect(marked).to_have_count(0)
        page.set_viewport_size({"width": 320, "height": 640})
        assert fits_the_window(page)

        page.set_viewport_size(DESKTOP)  # a narrow window has no room for the board
        press(page, "See your own search")
        expect(page.locator("#board")).to_be_visible()
        expect(lines.first).to_be_hidden()
        expect(page.locator(".code-calls svg").first).to_be_visible()
        press(page, "Close your search")
        expect(page.get_by_role("button", name="See your own search")).to_be_focused()

        page.get_by_label("Try your eval_fn in").select_option(label="your search")
        press(page, "Play against it")
        tab.column(4).click()
        expect(page.locator(".play-detail")).to_contain_text("own search played column")


def text_of(tab):
    return tab.page.evaluate("labModule('code/text.js').then((it) => it.codeFile().source)")


def open_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(".code-tools input").set_input_files(file)


def retype(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def test_the_editor_keeps_the_text_and_leaves_the_lab_alone(warm_site_lab):
    tab = warm_site_lab
    page = tab.open("play", moves="44", o="person")
    fetched = page.evaluate("performance.getEntries().map((it) => it.name)")
    assert not [url for url in fetched if url.endswith("/editor.js")]
    page.get_by_role("link", name="Code").click()
    editor = page.get_by_role("textbox", name="Your Python code")
    expect(editor.locator(".tok-keyword").first).to_have_text("from")
    starter = text_of(tab)

    page.get_by_role("button", name="Start again").focus()
    page.keyboard.press("Tab")
    expect(editor).to_be_focused()
    page.keyboard.press("Tab")  # only passing through
    expect(page.get_by_role("button", name="Check")).to_be_focused()
    assert tab.state("code") is None

    retype(page, "def b(n):")
    expect(editor.locator(".tok-definition")).to_have_text(["b"])  # indenting needs the parse
    page.keyboard.type("\nreturn 3 # ?")
    for key in ("ArrowLeft", "Home", "Tab"):
        page.keyboard.press(key)
    page.keyboard.press("End")
    editor.evaluate("""(element) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "4453");
        element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    typed = "def b(n):\n        return 3 # ?4453"
    assert text_of(tab) == typed
    assert [tab.state(key) for key in ("view", "moves", "ply")] == ["code", [4, 4], 2]
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check")).to_be_focused()
    assert "return" not in page.url

    editor.focus()
    page.keyboard.insert_text("#" * 100_000)
    expect(page.locator("#messages .bad")).to_contain_text("100,000 characters")
    press(page, "Start again")
    assert text_of(tab) == starter
    press(page, "Undo")
    expect(editor).to_contain_text("?4453")

    # The other tab meets a new deployment, with another starter.
    other = tab.new_tab()
    other.page.route(
        tab.address,
        lambda route: route.fulfill(
            content_type="text/html",
            body=route.fetch().text().replace("Your Connect-4 player", "A new starter"),
        ),
    )
    other.open("code")
    assert "A new starter" in other.state("catalogue.code.source")
    assert text_of(other) == typed
    retype(other.page, "x = 'é'\n")
    expect(editor).to_have_text("x = 'é'")
    other.page.close()

    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == tab.state("catalogue.code.name")
    assert download.value.path().read_bytes() == "x = 'é'\n".encode()
    page.set_viewport_size({"width": 320, "height": 640})
    assert fits_the_window(page)


def test_code_in_the_site_runs_only_when_asked_and_can_be_stopped(warm_site_lab):
    tab = warm_site_lab
    page = tab.open("code")
    editor, printed = page.locator(".cm-content"), page.locator(".code-output pre")
    for name, content, refusal in [
        ("huge.py", b"#" * 6_000_000, "far too large"),
        ("mine.pdf", PDF, "mine.pdf is not a Python file"),
        ("renamed.py", PDF, "is not plain text"),
    ]:
        open_file(page, name, content)
        expect(page.locator("#messages .bad")).to_contain_text(refusal)
    missed = page.evaluate_handle(DROPPED)  # beside the editor, where the browser would open it
    headline(page).dispatch_event("drop", {"dataTransfer": missed})
    expect(page.locator("#messages .bad")).to_contain_text("dropped.py is empty")
    page.get_by_role("button", name="Check").press("Control+s")
    expect(page.locator("#messages")).to_contain_text("saved in this browser")
    assert tab.state("code") is None
    open_file(page, "mine (1).py", f"{CRASHING}# é\n".replace("\n", "\r\n").encode("utf-16"))
    expect(editor).to_contain_text("half(1)")
    assert text_of(tab) == f"{CRASHING}# é\n"
    expect(printed).to_be_hidden()

    press(page, "Check")
    expect(page.locator(".code-marked")).to_have_text(["    return number / 0", "half(1)"])
    expect(printed).to_contain_text("<b>loaded</b>")
    tab.check_accessibility()
    editor.press("Control+Home")
    page.keyboard.press("Enter")
    expect(page.locator(".code-status")).to_contain_text("The code has changed")
    press(page, "Go to line 2")
    expect(page.locator(".cm-activeLine")).to_have_text("    return number / 0")

    endless = "print('in the loop')\nwhile True:\n    pass\n"
    retype(page, endless)
    page.keyboard.press("Control+Enter")
    expect(printed).to_have_text("in the loop")
    expect(headline(page)).to_have_text("Checking…")
    press(page, "Stop")
    expect(page.locator(".code-status")).to_contain_text("Stopped")
    assert text_of(tab) == endless

    retype(page, SEES_ONLY_WINS + SEARCH + WRAPPER)
    page.get_by_label("Depth").select_option("1")
    press(page, "Measure accuracy")
    expect(page.locator(".figure")).to_contain_text("Fourply's search, at depth 1")

    # It is the code's turn, and it can win at once.
    page.evaluate("location.hash = '#v=1&view=play&moves=1717273&o=file-1-search'")
    expect(headline(page)).to_have_text("Your code is waiting")
    page.reload()
    page.wait_for_function("document.querySelector('#announcements p')")
    expect(headline(page)).to_have_text("Your code is waiting")
    assert "fourply-code" not in [worker.evaluate("name") for worker in page.workers]
    press(page, "Play on")
    expect(headline(page)).to_have_text("Your search won")
    log = page.evaluate("labModule('log.js').then((it) => it.logData())")
    assert log["games"][0]["players"]["O"] == "Your search"
    assert problems_in(log) == []
