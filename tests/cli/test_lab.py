import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from lab_client import wait_until

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")


@contextmanager
def started(*arguments, **variables):
    command = [sys.executable, "-m", "fourply", "lab", "--port", "0", *arguments]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, **variables},
    ) as process:
        try:
            address = process.stdout.readline().removeprefix("The lab is at ").strip()
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as http:
                yield process, http
        finally:
            process.kill()


def interrupted(process):
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=60)[1]
    return process.returncode, [line for line in errors.splitlines() if "Compiling" not in line]


@posix_only
@pytest.mark.slow
def test_it_opens_its_address_and_ctrl_c_ends_a_long_search(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.new" && mv "{opened}.new" "{opened}"\n')
    browser.chmod(0o755)
    with started(BROWSER=str(browser)) as (process, http):
        wait_until(opened.exists)
        assert opened.read_text().strip() == str(http.base_url)
        assert http.base_url.host == "127.0.0.1" and "Fourply" in http.get("").text
        with http.stream("POST", "api/scores", json={"width": 9, "moves": "12121"}) as response:
            assert interrupted(process) == (130, [])
            assert "stopping" in list(response.iter_lines())[-1]


@posix_only
@pytest.mark.slow
def test_the_first_compile_is_announced_and_can_be_interrupted(tmp_path):
    with started("--no-browser", FOURPLY_CACHE_DIR=str(tmp_path)) as (process, http):
        assert "Compiling for this machine" in process.stderr.readline()
        assert http.get("api/catalogue").status_code == 200
        assert interrupted(process) == (130, [])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux may have no desktop")
def test_with_no_desktop_it_says_to_copy_the_address():
    with started(BROWSER="", DISPLAY="", WAYLAND_DISPLAY="") as (process, _):
        assert "Ctrl-C" in process.stdout.readline()
        assert "Your work is saved in" in process.stdout.readline()
        assert "Copy the address" in process.stdout.readline()


@pytest.mark.slow
def test_it_starts_with_a_broken_file_and_checks_it_as_the_course_does(tmp_path):
    (tmp_path / "mine.py").write_text("def eval_fn(:\n")
    with started("--no-browser", str(tmp_path / "mine.py"), "--own-win-values") as (_, http):
        (card,) = http.post("api/check", json={"file": "file-1"}).json()["cards"]
    assert (card["code"], card["line"]) == ("load-error", 1)
    assert card["details"][-1]["text"].endswith("--case load --own-win-values")


@pytest.fixture
def lab(fourply):
    interval = sys.getswitchinterval()
    yield lambda *arguments: fourply("lab", "--no-browser", *arguments)
    sys.setswitchinterval(interval)


def test_a_busy_port(lab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, out, err = lab("--port", str(port))
    assert (status, out) == (2, "")
    assert f"Port {port} is in use" in err and "--port 0" in err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["missing.py"], "Cannot read missing.py"),
        (["bad.toml"], "bad.toml: Unknown feature 'treat'"),
        (["level-3"], "always in the lab"),
        (["--adapter", "bad.toml"], "An adapter needs a function"),
        (["--port", "65536"], "--port"),
    ],
)
def test_bad_arguments_stop_it_before_it_serves(lab, tmp_path, arguments, told):
    (tmp_path / "bad.toml").write_text("[weights]\ntreat = 1\n")
    status, out, err = lab(*arguments)
    assert (status, out) == (2, "") and told in err


def test_help_loads_no_web_stack():
    code = (
        "import sys; from fourply.cli.app import run; run(['--help']); run(['lab', '--help']);"
        "sys.exit(', '.join({'fastapi', 'uvicorn', 'starlette', 'numpy'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "") and "--no-browser" in result.stdout
