import runpy
import sys
from pathlib import Path

from support.lessons import RACE
from support.written import write

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "strength.py"
CLUMSY = """
    @strategy
    def clumsy(self, player, question):
        return "sneeze"
"""


def test_it_measures_a_game_and_keeps_the_row(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("playbench.bots.trained.budget.WORK", 400_000)
    main = runpy.run_path(str(SCRIPT))["main"]
    main.__globals__.update(MOST=20, SEARCH_GAMES=2)
    rules = write(tmp_path, RACE + CLUMSY)
    monkeypatch.setattr(sys, "argv", ["", str(rules), "--results", str(tmp_path / "rows.json")])
    main()
    first = capsys.readouterr()
    assert "`clumsy` 100% (84-100, n=20)" in first.out
    assert "in 1 of the 1 two-player games" in first.out
    main()
    assert capsys.readouterr() == (first.out, "")
    rules.write_text(rules.read_text("utf-8").replace("clumsy", "sneezy"), "utf-8")
    main()
    assert "`sneezy`" in capsys.readouterr().out
