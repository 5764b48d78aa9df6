import subprocess
import sys

import jinja2
import pytest

from fourply.render.page import filled


def test_a_value_that_a_template_lacks_is_an_error():
    with pytest.raises(jinja2.UndefinedError, match="wheel"):
        filled("grading/kit/templates/setup.md")


def test_only_html_is_escaped():
    assert "install a&b\\x1b\n" in filled("grading/kit/templates/setup.md", wheel="a&b\x1b")


def test_help_does_not_load_jinja():
    command = [sys.executable, "-X", "importtime", "-m", "fourply", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert "jinja2" not in imports
