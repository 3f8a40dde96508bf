import pytest

from support.generator import Toy


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
