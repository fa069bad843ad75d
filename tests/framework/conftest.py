import sys
from pathlib import Path

import pytest

from fourfold.plugins.registry import Registry

HERE = Path(__file__).parent


@pytest.fixture
def registry():
    """The installed plugins, and the toy one."""
    return Registry([HERE / "toy.py"])


@pytest.fixture
def toy(registry):
    """The toy plugin's module."""
    return sys.modules["toy"]


@pytest.fixture
def toy_yaml():
    return HERE / "toy.yaml"


@pytest.fixture
def toy_cli(cli):
    return lambda *arguments, **how: cli(*arguments, "--plugin", HERE / "toy.py", **how)
