"""Each command's help has an example that it would accept, and comes without a wait."""

import inspect
import re
import shlex
import subprocess
import sys

import pytest
import typer
from support.cli import run

from playbench.cli import app

NAMES = [name for names in app.COMMANDS.values() for name in names]
HEAVY = """
    altair chardet dask distributed fastapi gymnasium jinja2 numpy optuna pettingzoo PIL
    psutil pyspiel python_calamine scipy segno sqlite3 typst uvicorn vl_convert watchfiles
"""


@pytest.mark.parametrize("name", NAMES)
def test_help_has_an_example_that_parses(name):
    ran = run(name, "--help")
    assert (ran.code, "Example" in ran.out) == (0, True)
    command = typer.main.get_command(app.build()).commands[name]
    examples = re.findall(rf"Examples?: +playbench {name}\b(.*)", inspect.cleandoc(command.help))
    assert examples
    for example in examples:
        command.make_context(name, shlex.split(example))  # raises on an unknown flag


def test_help_loads_no_heavy_library():
    code = (
        "import sys; from playbench.cli.app import run\n"
        f"codes = [run([name, '--help']) for name in {NAMES}] + [run(['--help'])]\n"
        f"print(set(codes), sorted(set({HEAVY.split()}) & set(sys.modules)), file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stderr.strip() == b"{0} []"
