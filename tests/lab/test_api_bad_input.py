"""Refusals, limits, the page's files and the schema."""

import mimetypes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab_client import open_api, problem_of, shared_api  # noqa: F401

from fourply.heuristics.catalogue import CATALOGUE
from fourply.lab import limits
from fourply.lab.routes import play
from fourply.lab.web.static_files import FOLDER, MEDIA_TYPES

JSON = {"content-type": "application/json"}
LARGE = {"width": 12, "height": 10}


@pytest.mark.parametrize("path", ["", "api/catalogue", "static/js/main.js"])
@pytest.mark.parametrize(
    "headers",
    [
        {"host": "lab.example"},
        {"host": "localhost.example"},
        {"host": "lab.example", "origin": "http://lab.example"},
        {"origin": "https://lab.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(api, path, headers):
    assert problem_of(api.http.get(path, headers=headers))[:2] == (403, "forbidden")


def test_its_own_page_is_answered_under_either_name(api):
    for host in (api.address.split("/")[2], "localhost:9000"):
        headers = {"host": host, "origin": f"http://{host}"}
        assert api.http.post("api/position", json={}, headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("route", "question", "code", "told"),
    [
        ("position", {"moves": "4444444"}, "bad-input", "Move 7: Column 4 is full"),
        ("position", {"moves": "4,²"}, "bad-input", "Move 2: There is no column '²'"),
        ("position", {"moves": 4453}, "bad-input", "moves: Input should be a valid string"),
        ("position", {"width": 21}, "bad-input", "from 1 to 20"),
        ("position", {"width": True}, "bad-input", "width: Input should be a valid integer"),
        ("position", {"move": "4"}, "bad-input", "move: This route takes no such key"),
        ("values", {"depth": 2}, "bad-input", "heuristic: Field required"),
        ("values", {"heuristic": {}, "depth": 0}, "bad-input", "depth: "),
        ("values", {"heuristic": {}, "depth": 13}, "too-large", "at most 12, not 13"),
        ("values", {"heuristic": {}, "depth": 5, **LARGE}, "too-large", "at most 4 on this board"),
        ("move", {"player": "strong", "depth": 5, **LARGE}, "too-large", "at most 4"),
        ("values", {"heuristic": {}, "depth": 11, "width": 9, "height": 7}, "too-large", "most 10"),
        ("move", {"player": "weights"}, "bad-input", "needs a heuristic"),
        ("move", {"player": "level-11"}, "bad-input", "Did you mean 'level-1'"),
        ("move", {"player": "random", "moves": "4455663"}, "bad-input", "game is over"),
        ("move", {"player": "perfect", **LARGE}, "unsolvable", "out of reach"),
        ("scores", LARGE, "unsolvable", "out of reach"),
        ("review", {"moves": "44", "connect": 7}, "unsolvable", "lines of 3 to 6"),
        ("trial", {"heuristic": {}, "depth": 9}, "too-large", "at most 8"),
        ("trial", {"heuristic": {}, "depth": 1, "pairs": 201}, "too-large", "at most 200"),
        ("explain", {"heuristic": {}, "max_player": "Z"}, "bad-input", "max_player: "),
        ("explain", {"heuristic": {"weights": {"treat": 1}}}, "bad-input", "mean 'threat'"),
        ("explain", {"heuristic": {"weights": {"threat": "1"}}}, "bad-input", "finite number"),
        ("explain", {"heuristic": {"weights": {"threat": 1e300}}}, "bad-input", "too large"),
        ("read-weights", {"base64": "é"}, "bad-input", "not Base64"),
    ],
)
def test_a_bad_question_gets_one_clear_message(api, route, question, code, told):
    refusal = api.refusal(route, **question)
    assert refusal[:2] == (422, code) and told in refusal[2]


@pytest.mark.parametrize(
    ("content", "headers", "status"),
    [
        (b"{", JSON, 400),
        (b"\xff\xfe{", JSON, 400),
        (b"[" * 100_000, JSON, 400),
        (b"", JSON, 422),
        (b"[]", JSON, 422),
        (b'{"heuristic": {"weights": {"threat": NaN}}}', JSON, 422),
        (b'{"heuristic": {"weights": {"\\ud800": 1}}}', JSON, 422),
        (b'{"heuristic": {}}', {"content-type": "text/plain"}, 415),
        (b" " * 3 * limits.BODY_BYTES, JSON, 413),
        ([b" " * 65_536] * 17, JSON, 413),  # in chunks, with no length stated
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body(api, content, headers, status):
    response = api.http.post("api/explain", content=content, headers=headers)
    assert problem_of(response)[0] == status
    assert api.ask("position")["to_move"] == "X"


def test_a_request_cannot_name_a_file(api, tmp_path):
    ran, code, game = tmp_path / "ran", tmp_path / "bot.py", tmp_path / "game.txt"
    code.write_text(f"open({str(ran)!r}, 'w')\ndef player(board, player): return 1\n")
    game.write_text("4453")
    for player in (str(code)[-100:], "file-1", "strong@depth=40"):
        assert "Unknown player" in api.refusal("move", player=player)[2]
        assert "Unknown player" in api.refusal("trial", heuristic={}, depth=1, opponent=player)[2]
    for text in (str(game), f"@{game}"):
        assert api.refusal("read-position", text=text)[0] == 422
    assert not ran.exists()


@pytest.mark.parametrize(
    "path", ["static/%2e%2e/app.py", "static/..%5capp.py", "static/%00", "static/js", "docs", "api"]
)
def test_only_the_page_s_files_are_served(api, path):
    assert problem_of(api.http.get(path))[:2] == (404, "not-found")


def test_a_wrong_method_is_told_the_right_one(api):
    response = api.http.get("api/values")
    assert (problem_of(response)[0], response.headers["allow"]) == (405, "POST")


def test_media_types_owe_nothing_to_the_system_s_table(monkeypatch):
    mimetypes.init()
    for suffix in MEDIA_TYPES:
        monkeypatch.setitem(mimetypes._db.types_map[True], suffix, "text/plain")
    assert {file.suffix for file in FOLDER.rglob("*.*")} <= set(MEDIA_TYPES)
    expected = {"": "html", "static/js/main.js": "javascript", "static/css/theme.css": "css"}
    with open_api() as api:
        found = {path: api.http.get(path).headers for path in expected}
    for path, kind in expected.items():
        headers = found[path]
        assert headers["content-type"] == f"text/{kind}; charset=utf-8"
        assert headers["content-security-policy"].startswith("default-src 'self';")


def test_a_bug_is_logged_and_not_shown(api, monkeypatch, caplog):
    monkeypatch.setattr(play, "state_of", lambda board: {}["a secret"])
    status, code, message = api.refusal("position")
    assert (status, code) == (500, "internal")
    assert "a secret" in caplog.text and "a secret" not in message


def test_the_schema_types_every_route_and_the_manual_names_it(api):
    schema = api.http.get("api/openapi.json").json()
    manual = (FOLDER.parents[3] / "docs" / "lab-api.md").read_text("utf-8")
    streams = set()
    for path, methods in schema["paths"].items():
        ((method, operation),) = methods.items()
        ((media_type, content),) = operation["responses"]["200"]["content"].items()
        assert content["schema"]["$ref"].split("/")[-1] in schema["components"]["schemas"]
        assert f"`{method.upper()} {path}`" in manual
        if method == "post":
            assert set(operation["responses"]) == {"200", "4XX"} and operation["requestBody"]
        if media_type == "application/x-ndjson":
            streams.add(path)
    assert streams == {"/api/scores", "/api/review", "/api/trial", "/api/file-accuracy"}
    for name, value in api.http.get("api/catalogue").json()["limits"].items():
        assert f"| `{name}` | {value:,} |" in manual


numbers = st.integers(-5, 5) | st.floats(-1e9, 1e9) | st.just(10**400)
patterns = st.fixed_dictionaries({"patterns": st.lists(st.text("XO_^#", max_size=23), max_size=2)})
heuristics = st.fixed_dictionaries(
    {
        "weights": st.dictionaries(st.sampled_from([*CATALOGUE, "own"]), numbers, max_size=3),
        "features": st.fixed_dictionaries({"own": patterns}) | st.just({}),
    }
)
positions = st.fixed_dictionaries(
    {
        "moves": st.lists(st.sampled_from("123"), max_size=5).map(",".join),
        "width": st.integers(1, 20),
        "height": st.integers(1, 20),
        "connect": st.just(4) | st.integers(1, 20),
    }
)


@settings(max_examples=2 * settings.default.max_examples)
@given(st.sampled_from(["explain", "values", "tree", "move"]), positions, heuristics)
def test_no_board_or_heuristic_breaks_a_route(api, route, position, heuristic):
    extra = {"explain": {}, "move": {"player": "weights", "depth": 2}}.get(route, {"depth": 1})
    response = api.http.post(f"api/{route}", json={**position, "heuristic": heuristic, **extra})
    assert response.status_code in (200, 422), response.text
