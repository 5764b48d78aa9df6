import sys

import pytest

from fourply.site import downloads
from fourply.support.errors import FourplyError


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURPLY_CACHE_DIR", str(tmp_path))


def test_a_missing_npm_is_named_with_the_way_to_install_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FourplyError, match=r"program npm.*apt install npm"):
        downloads.node_modules()


def test_a_failed_download_gives_the_tools_reason_and_is_not_kept(monkeypatch):
    run = downloads.run
    offline = [sys.executable, "-c", "raise SystemExit('no route')"]
    monkeypatch.setattr(downloads, "run", lambda _, *rest, **more: run(offline, *rest, **more))
    with pytest.raises(FourplyError, match=r"(?s)Cannot fetch the Python packages.*no route"):
        downloads.wheel_files("core")
    assert list(downloads.site_cache().iterdir()) == []
