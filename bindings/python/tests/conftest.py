from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch: pytest.MonkeyPatch) -> None:
    """Paths start at the root of the repository, as in the manual."""
    monkeypatch.chdir(Path(__file__).parents[3])
