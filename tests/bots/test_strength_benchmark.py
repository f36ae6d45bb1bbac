import subprocess
import sys
from pathlib import Path

from support.lessons import NIM
from support.written import write

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "strength.py"
GREEDY = """
    @strategy
    def greedy(self, player, question):
        return question.options[-1]
"""


def test_it_measures_a_game_and_keeps_the_results(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_BUILD", str(tmp_path))
    command = [
        sys.executable,
        SCRIPT,
        write(tmp_path, NIM + GREEDY),
        "--only",
        "now",
        "--jobs",
        "1",
    ]
    first = subprocess.check_output(command, text=True)
    assert "| `greedy` | 50% |  | 100% (" in first and "| 100, 100, 100 | solved |" in first
    written = [file.stat().st_mtime_ns for file in (tmp_path / "strength").iterdir()]
    assert subprocess.check_output(command, text=True) == first
    assert [file.stat().st_mtime_ns for file in (tmp_path / "strength").iterdir()] == written
