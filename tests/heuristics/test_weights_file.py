"""Weights files, however they were typed and saved."""

import pytest
from hypothesis import given
from strategies import heuristics

from fourply import FourplyError, Heuristic, WeightsError

CLEAN = """\
[weights]
middle-column = 3
gap = -1.5

[features.gap]
patterns = ["XX_X"]
directions = ["horizontal"]
empty-rows = "own"
"""
MEANING = Heuristic(
    {"middle-column": 3, "gap": -1.5},
    {"gap": {"patterns": ["XX_X"], "directions": ["horizontal"], "empty-rows": "own"}},
)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "mine.toml"

    def load(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return Heuristic.load(path)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(load, encoding, newline):
    assert load(f"# Zoë's weights\n{CLEAN}".replace("\n", newline), encoding) == MEANING


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[weights]", "version = 1\n[weights]"),
        ("[weights]", "[Weights]"),
        ("\n", "  # a comment \n\n\t"),
        ('"own"\n', '"Own"'),
        ("middle-column", "Middle Column"),
        ("middle-column", "middle_column"),
        ("empty-rows", "empty rows"),
        ("features.gap", "features.Gap"),
        ('["XX_X"]', '"xx_x"'),
        ('"own"', "\N{LEFT DOUBLE QUOTATION MARK}own\N{RIGHT DOUBLE QUOTATION MARK}"),
        ("-1.5", "\N{MINUS SIGN}1.5"),
        ("-", "\N{EN DASH}"),
        (" = ", "\N{NO-BREAK SPACE}= "),
    ],
)
def test_however_it_was_typed(load, clean, typed):
    assert load(CLEAN.replace(clean, typed)) == MEANING


def test_pasted_with_its_markdown_fence(load):
    assert load(f"```toml\n{CLEAN}```\n") == MEANING


def test_a_section_name_may_have_spaces(load):
    spaced, joined = (load(CLEAN.replace("gap", name)) for name in ("Wide Gap", "wide-gap"))
    assert spaced == joined


@given(heuristic=heuristics(decimal=True))
def test_what_is_written_loads_again(load, heuristic):
    assert load(heuristic.to_toml()) == heuristic


def test_awkward_text_is_written_safely(load):
    definition = {"patterns": ["X#"], "description": 'Two\nlines, "quoted" \\ \x7f \U0001f534'}
    heuristic = Heuristic({"größe.2": 1e-7}, {"größe.2": definition})
    assert load(heuristic.to_toml()) == heuristic


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"no \[weights\] section"),
        ("threat = 3", r"Put \[weights\] above it"),
        ("[wieghts]", "Did you mean 'weights'"),
        ("weights = 3", "must be a table"),
        ("version = 2\n[weights]", "version 2 .* Upgrade"),
        ('version = "one"\n[weights]', "Write version = 1"),
        ("[weights]\nthreat: 3", "line 2"),
        ("[weights]\nthreat = 2,5", "line 2.* like threat = 2.5"),
        ("[weights]\nthreat = 1\nthreat = 2\n", "line 3"),
        ("[weights]\nthreat = nan", "finite number"),
        ("[weights]\nthreat = 1e999", "finite number"),
        ("[weights]\nthret = 1", "Did you mean 'threat'"),
        ('{"threat": 3}', "not valid TOML"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="endless nesting"),
    ],
)
def test_a_malformed_file_is_named_with_its_fault(load, text, message):
    with pytest.raises(WeightsError, match=rf"mine\.toml: .*{message}"):
        load(text)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("strnog", "Did you mean 'strong'"),
        ("missing.toml", "Cannot read missing.toml"),
        (None, "Expected the path of a file"),
    ],
)
def test_neither_a_preset_nor_a_file(source, message):
    with pytest.raises(FourplyError, match=message):
        Heuristic.load(source)
