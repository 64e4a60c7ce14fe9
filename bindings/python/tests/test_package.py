"""The command, and the code in the manual."""

import doctest
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import gcn_emu
import pytest

FOLDER = Path(__file__).parents[1]
EXAMPLES = re.findall(r"```python\n(.*?)```", (FOLDER / "../../docs/python.md").read_text(), re.DOTALL)


def command(*arguments: str) -> subprocess.CompletedProcess[str]:
    """Does what the script that pip installs does."""
    entry = tomllib.loads((FOLDER / "pyproject.toml").read_text())["project"]["scripts"]["gcn-emu"]
    script = f"import pkgutil, sys; sys.exit(pkgutil.resolve_name({entry!r})())"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=False)


def test_the_command_gives_the_librarys_json() -> None:
    done = command("run", "programs/sdiv_i32.ron", "--json")
    assert (done.returncode, json.loads(done.stdout)) == (
        0,
        gcn_emu.Program.load("programs/sdiv_i32.ron").run().to_json(),
    )


def test_the_command_has_its_exit_statuses() -> None:
    assert command("fuzz", "programs/ir/udiv24.ll", "--code", "programs/listings/udiv24.gfx900.s").returncode == 1
    assert command("run", "--no-such-option").returncode == 2
    assert command("--version").stdout == f"gcn-emu {gcn_emu.__version__}\n"


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manual(code: str) -> None:
    exec(code, {})  # noqa: S102


def test_the_docstring() -> None:
    assert doctest.testmod(gcn_emu) == (0, 1)
