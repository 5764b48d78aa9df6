"""Building the WebAssembly module. tests/lab/test_site_kernels.py runs it."""

import pytest

from fourply.kernels import wasm
from fourply.support.errors import FourplyError


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("FOURPLY_CACHE_DIR", str(tmp_path))


def test_a_missing_linker_is_named_with_its_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(FourplyError, match=r"wasm-ld.*apt install lld.*brew install lld.*conda"):
        wasm.compile_kernels()


def test_the_module_is_built_once_and_again_if_its_copy_is_damaged(monkeypatch, tmp_path):
    builds = []
    monkeypatch.setattr(wasm, "_find_linker", lambda: "wasm-ld")
    monkeypatch.setattr(wasm, "_build", lambda linker: builds.append(linker) or b"whole")
    assert wasm.compile_kernels() == wasm.compile_kernels() == b"whole"
    assert len(builds) == 1
    [kept] = tmp_path.glob("*/*.wasm")
    kept.write_bytes(b"who")
    assert wasm.compile_kernels() == wasm.compile_kernels() == b"whole"
    assert len(builds) == 2
