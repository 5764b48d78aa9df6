import json
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lab_client import open_api

from fourply.lab.schemas.workspace import WorkspaceQuestion
from fourply.lab.state import Lab
from fourply.lab.web import accounts
from fourply.lab.workspace_file import WorkspaceFile
from fourply.support.errors import InputError


def record(value, time=1, tab="a", **seen):
    return {"time": time, "tab": tab, "seen": {**seen, tab: time}, "value": value, "deleted": False}


def send(file, records=None, **question):
    asked = {"name": file.name, "records": records or {}, **question}
    return file.exchange(WorkspaceQuestion.model_validate(asked))


def values(file):
    return {key: each.value for key, each in send(WorkspaceFile(file.path)).records.items()}


@pytest.fixture
def file(tmp_path):
    return WorkspaceFile(tmp_path / "work.json")


def test_a_record_is_replaced_only_by_one_that_has_seen_it(file):
    revision = send(file, {"depth": record(2, 5)}).revision
    refused = send(file, {"depth": record(3, 9, "b", a=4)}, revision=revision)
    assert refused.records["depth"].value == 2
    taken = send(file, {"depth": record(4, 9, "b", a=5)}, revision=revision)
    assert taken.records is None and values(file) == {"depth": 4}


def test_records_for_another_workspace_are_not_saved(file):
    assert send(file, {"depth": record(2)}, name="another").records == {}
    assert not file.path.exists()


def test_labs_that_share_a_file_lose_nothing_of_each_others(file):
    def add(number):
        return send(WorkspaceFile(file.path), {f"log/{number}": record(number)}).problem

    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(add, range(12)))
    assert sorted(values(file).values()) == list(range(12))


def test_only_the_oldest_steps_of_the_history_are_dropped(file):
    steps = {f"undo/{n}{part}": record(n, n) for n in range(1, 503) for part in ("", "/depth")}
    send(file, {**steps, "log/old": record(0)})
    assert set(steps) - set(values(file)) == {"undo/1", "undo/1/depth", "undo/2", "undo/2/depth"}
    assert "log/old" in values(file)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b'{"format": "fourply-workspace", "vers', "damaged"),
        (b"\0\xff" * 9, "damaged"),
        (b'{"format": "fourply-workspace", "version": 1, "records": {"game": 3}}', "damaged"),
        (b'{"format": "fourply-workspace", "version": 2, "parts": []}', "newer"),
    ],
)
def test_an_unreadable_file_is_set_aside_whole_each_time(file, content, kind):
    for number in (1, 2):
        file.path.write_bytes(content)
        aside = file.path.with_name(f"work.{kind}-{number}.json")
        assert str(aside) in send(file, {"depth": record(2)}).set_aside
        assert aside.read_bytes() == content and values(file) == {"depth": 2}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(file, encoding):
    send(file, {"worksheet/name": record("Zoë")})
    text = json.dumps(json.loads(file.path.read_bytes()), indent=2, ensure_ascii=False)
    file.path.write_text(text, encoding, newline="\r\n")
    assert values(WorkspaceFile.chosen(file.path)) == {"worksheet/name": "Zoë"}


def test_a_file_that_was_never_a_workspace_is_refused(file):
    file.path.write_text("My thesis")
    with pytest.raises(InputError, match="is not a workspace"):
        WorkspaceFile.chosen(file.path)


def test_a_file_that_cannot_be_written_is_reported(tmp_path):
    answer = send(WorkspaceFile(tmp_path / "gone" / "work.json"), {"depth": record(2)})
    assert "work.json" in answer.problem


@pytest.mark.skipif(os.name != "posix", reason="has no modes")
def test_a_new_file_is_private(file):
    send(file, {"depth": record(2)})
    assert file.path.stat().st_mode & 0o077 == 0


def test_a_connection_is_traced_to_its_account():
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as client,
    ):
        ends = client.getsockname(), server.getsockname()
        assert accounts.is_own_account(*ends) and accounts._is_held_by_own_process(*ends)
        assert not accounts.is_own_account(ends[0], ends[0])


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's table of sockets")
def test_another_account_can_neither_read_nor_write_the_workspace(file, monkeypatch):
    with open_api(lab=Lab(workspace=file)) as api:
        api.ask("workspace", name=file.name, records={"depth": record(2)})
        monkeypatch.setattr(accounts, "_linux_owner", lambda *_: os.geteuid() + 1)
        refusal = api.refusal("workspace", name=file.name, records={"depth": record(3, 2)})
    assert refusal[:2] == (403, "forbidden") and values(file) == {"depth": 2}
