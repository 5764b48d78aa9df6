"""The real Kaggle, PettingZoo and OpenSpiel packages, where they are installed."""

import os
from importlib import import_module

import pytest


def peer(module):
    """Import it, or else skip the test. With FOURPLY_REQUIRE_PEERS=1 its absence is a failure."""
    if os.environ.get("FOURPLY_REQUIRE_PEERS") == "1":
        return import_module(module)
    return pytest.importorskip(module, reason=f"{module} is not installed: see docs/adapters.md")
