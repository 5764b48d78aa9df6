import pytest
from coursework import write_tree

from fourply.site import folders as module
from fourply.site.folders import Folders, check_place
from fourply.support.errors import FourplyError, InputError

SITE_PAGE = '<script type="application/json" id="site">{}</script>'


def publish(root, script):
    """A small site, and the folder of its script."""
    folders = Folders()
    folders.add("pyodide", {"python.wasm": b"same"})
    name = folders.add("page", {"js/main.js": script})
    folders.write(root, SITE_PAGE + name)
    return root / name


def contents(root):
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def test_a_site_that_replaces_another_equals_a_new_one_but_for_the_users_files(tmp_path):
    own = {"CNAME": b"a.edu", ".git/HEAD": b"main", "notes-0123456789ab/week1.txt": b"mine"}
    old = publish(tmp_path / "used", b"old")
    write_tree(tmp_path / "used", own)
    (old / ".DS_Store").touch()
    assert publish(tmp_path / "used", b"new").name != old.name
    publish(tmp_path / "new", b"new")
    assert contents(tmp_path / "used") == contents(tmp_path / "new") | own
    assert not old.exists()


@pytest.mark.parametrize("name", ["js/main.js", "js/extra.js"])
def test_an_old_folder_with_a_users_work_in_it_stays(tmp_path, name):
    work = publish(tmp_path, b"old") / name
    work.write_text("mine")
    publish(tmp_path, b"new")
    assert work.read_text() == "mine"


@pytest.mark.parametrize("failing", ["main.js", "index.html"])
def test_a_build_that_fails_leaves_the_old_site_whole(tmp_path, monkeypatch, failing):
    publish(tmp_path, b"old")
    before, write_file = contents(tmp_path), module.write_file

    def fill_the_disk(path, content, overwrite):
        if path.name == failing:
            raise FourplyError("no space")
        write_file(path, content, overwrite=overwrite)

    monkeypatch.setattr(module, "write_file", fill_the_disk)
    with pytest.raises(FourplyError):
        publish(tmp_path, b"new")
    assert before.items() <= contents(tmp_path).items()


@pytest.mark.parametrize(
    ("files", "force", "words"),
    [
        ({"www/index.html": SITE_PAGE}, False, "Pass --force"),
        ({"www/index.html": "<h1>My course</h1>"}, True, "is not Fourply's page"),
        ({"www": "text"}, True, "is a file"),
        ({"www/private-seed.txt": "1"}, True, "must stay private"),
        ({"www/hw3/private-seed.txt": "1"}, True, "must stay private"),
    ],
)
def test_a_place_that_would_lose_or_publish_something_is_refused(tmp_path, files, force, words):
    write_tree(tmp_path, files)
    with pytest.raises(InputError, match=words):
        check_place(tmp_path / "www", force=force)
