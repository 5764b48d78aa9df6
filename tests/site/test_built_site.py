"""The real files. `make test-site` runs these once the downloads are in the cache."""

import base64
import gzip
import io
import json
import re
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import pytest
from coursework import CORRECT, write_tree
from site_host import built_site

from fourply.grading.kit.writing import write_kit
from fourply.site.building import build_site
from fourply.site.downloads import NPM_PINS, PARTS, node_modules, unzipped, wheel_files

pytestmark = [pytest.mark.slow, pytest.mark.site]

SEED = 918273645546372819
TITLE = "Week 3 </script><!-- é"


def manifest_of(site):
    page = (site / "index.html").read_text("utf-8")
    return json.loads(re.search(r'id="site">(.*?)</script>', page)[1])


def files_in(site):
    return [path for path in site.rglob("*") if path.is_file()]


def opened(content):
    """A file, and whatever it holds if it is a zip."""
    yield content
    if content.startswith(b"PK\3\4"):
        with ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from opened(archive.read(name))


def holds(site, secrets):
    contents = (inner for path in files_in(site) for inner in opened(path.read_bytes()))
    return {secret for content in contents for secret in secrets if secret.encode() in content}


def test_a_kit_changes_only_the_page_and_gives_away_nothing_private(tmp_path):
    plain, kit, site = built_site(), tmp_path / "kit", tmp_path / "site"
    solution = f"# the model answer\n{CORRECT}"
    write_tree(
        kit,
        {
            "rubric.toml": 'file = "hw3.py"\n# go easy on Ann\n[search]\nallow-inner-nodes = true',
            "no-code/worksheet.toml": f'title = "{TITLE}"'.encode(),
            "solution.py": solution,
            "assignment/solution.py": solution,
        },
    )
    write_kit(kit, seed=SEED)
    assert build_site(site, kit=kit) == sorted(files_in(site))

    manifest = manifest_of(site)
    assert TITLE in manifest["assignment"]["worksheet"]
    assert manifest["assignment"]["code"]["conventions"]["allow_inner_nodes"]
    starter = (kit / "assignment" / "hw3.py").read_text("utf-8")
    assert manifest["catalogue"]["code"]["source"] == starter
    assert {path.name for path in site.iterdir()} == {path.name for path in plain.iterdir()}

    secrets = {str(SEED), "the model answer", "go easy on Ann"}
    assert holds(kit, secrets) == secrets
    places = {str(tmp_path), str(Path(__file__).parents[2] / "src"), str(node_modules())}
    encoded = base64.urlsafe_b64encode(solution.encode()[:18]).decode()
    assert not holds(site, secrets | places | {encoded})


def test_the_site_keeps_to_its_sizes():
    site = built_site()
    assert sum(path.stat().st_size for path in files_in(site)) <= 35e6
    core = [site / each["url"] for each in manifest_of(site)["parts"]["core"]]
    first = [site / "index.html", *core, *site.glob("pyodide-*/*"), *site.glob("page-*/**/*.*")]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in first) <= 12e6


def test_every_package_is_pinned_and_has_its_licence_in_the_site():
    site = built_site()
    licences = (site / manifest_of(site)["licences"]).read_text("utf-8")
    paths = [*node_modules().glob("*/package.json"), *node_modules().glob("@*/*/package.json")]
    installed = {p["name"]: p["version"] for p in (json.loads(p.read_bytes()) for p in paths)}
    assert {n: v for n, v in installed.items() if not n.startswith("@esbuild/")} == NPM_PINS
    assert {name for name in NPM_PINS if f"\n{name} " not in licences} == {
        "@types/emscripten",
        "esbuild",
        "ws",
    }
    wheels = {name: data for part in PARTS for name, data in wheel_files(part).items()}
    infos = [name.removesuffix(".dist-info/METADATA") for name in wheels if "/METADATA" in name]
    assert all(f"\n{info}: " in licences for info in infos)
    needs = re.findall(r"(?m)^Requires-Dist: ([\w-]+)[^;\n]*$", _metadata(wheels))
    assert {name.replace("-", "_") for name in needs} <= {info.split("-")[0] for info in infos}
    assert "Mozilla Public License Version 2.0" in licences
    assert metadata.distribution("fourply").read_text("licenses/LICENSE").strip() in licences


def _metadata(wheels):
    return "\n".join(data.decode() for name, data in wheels.items() if "/METADATA" in name)


def test_pruning_leaves_all_that_a_star_import_of_numpy_loads():
    site = built_site()
    paths = [site / each["url"] for each in manifest_of(site)["parts"]["kernels"]]
    names = {name for path in paths for name in unzipped(path.read_bytes())}
    source = wheel_files("kernels")["numpy/__init__.py"].decode()
    listed = re.findall(r"\w+", re.search(r"__numpy_submodules__ = {(.*?)}", source, re.S)[1])
    assert "random" in listed
    assert {name.split("/")[1].removesuffix(".pyc") for name in names} >= set(listed) - {"test"}
