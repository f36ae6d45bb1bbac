import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support.cli import run
from support.written import EXAMPLES, card_game, write

PIG = EXAMPLES / "pig.py"


def spawn(*args, **environment):
    command = [sys.executable, "-m", "playbench", *map(str, args)]
    env = {**os.environ, **environment}
    return subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    )


def test_shares_count_every_kind_of_ending(tmp_path):
    file = write(
        tmp_path,
        """
        class G(Game):
            seats = 3
            max_turns = 1
            def turn(self, player):
                die = self.roll(4)
                if die < 4:
                    self.end(*self.players[: die - 1], reason=str(die))
        """,
    )
    found = run("simulate", file, "--games", 4000, "--jobs", 1, "--json").json
    rates = {ending["reason"]: ending["rate"] for ending in found["endings"]}
    assert (found["format"], found["games"], found["mean_turns"]) == (1, 4000, 1)
    assert (found["no_winner_rate"], found["shared_rate"]) == (rates["1"], rates["3"])
    assert found["win_share"] == pytest.approx([rates["2"] + rates["3"] / 2, rates["3"] / 2, 0])
    low, high = found["intervals"]["unfinished_rate"]
    assert low < found["unfinished_rate"] < high < low + 0.03
    assert found["unfinished_rate"] == pytest.approx(0.25, abs=0.027)  # four standard errors


def test_teams_and_roles_count_the_games_that_they_were_in(tmp_path):
    game = write(tmp_path, """
        class G(Game):
            seats = 4
            def turn(self, player):
                for each in self.players:
                    each.team = "red" if each.seat % 2 else "blue"
                if self.roll(4) == 1:
                    player.role = "spy"
                    self.end(*self.players[::2], reason="blue")
                self.end(*self.players[1::2], reason="red")
    """)  # fmt: skip
    found = run("simulate", game, "--games", 200, "--jobs", 1, "--json").json
    rates = {ending["reason"]: ending["rate"] for ending in found["endings"]}
    assert {team["name"]: team["rate"] for team in found["teams"]} == rates
    [spy] = found["roles"]
    assert (spy["name"], spy["rate"], spy["games"]) == ("spy", 1, round(200 * rates["blue"]))
    assert "The team red wins" in run("simulate", game, "--games", 20, "--jobs", 1).out


def test_the_same_seed_gives_the_same_json_for_any_jobs_and_hash_seed():
    args = "simulate", EXAMPLES / "bluff.py", "--games", 300, "--players", 3, "--json"
    outputs = [
        spawn(*args, "--jobs", jobs, PYTHONHASHSEED=str(jobs)).communicate()[0] for jobs in (1, 3)
    ]
    assert outputs[0] == outputs[1]
    assert json.loads(outputs[0]) == run(*args, "--jobs", 1).json
    assert json.loads(outputs[0]) != {**run(*args, "--jobs", 1, "--seed", 1).json, "seed": 0}


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("ctrl_c", [True, False])
def test_an_interrupted_or_killed_run_leaves_no_workers(ctrl_c):
    process = spawn("simulate", PIG, "--games", 50_000_000, "--jobs", 2)
    try:
        deadline, children = time.monotonic() + 120, []
        while sum(c.cpu_times().user > 1 for c in children) < 2 and time.monotonic() < deadline:
            time.sleep(0.1)
            children = psutil.Process(process.pid).children(recursive=True)
        assert len(children) >= 2
        if ctrl_c:
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        errors = process.communicate(timeout=60)[1]  # the workers hold its pipes open
    finally:
        process.kill()
    alive = psutil.wait_procs(children, timeout=3)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    if ctrl_c:
        assert (process.returncode, errors) == (130, b"")


@pytest.mark.parametrize(
    ("args", "hint"),
    [
        (["pgi"], "Did you mean 'pig'"),
        (["nowhere/rules.py"], "no file or folder"),
        ([f"{PIG}@quik"], "Did you mean 'quick'"),
        ([PIG, "--set", "targte=5"], "Did you mean 'target'"),
        ([PIG, "--set", "target=5"], "20 to 200"),
        ([PIG, "--set", "target"], "NAME=VALUE"),
        ([PIG, "--players", 9], "2, 3, 4"),
        ([PIG, "--bots", "randm"], "Did you mean 'random'"),
        ([PIG, "--games", 0], "--games"),
        ([PIG, "--out", PIG], "will not write over"),
    ],
)
def test_bad_usage_exits_2_with_a_suggestion(args, hint):
    ran = run("simulate", *args, "--json")
    assert ran.code == 2
    assert hint in ran.json["error"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_shows_the_designers_line_and_a_replay_that_repeats_it(tmp_path, jobs):
    turn = """
    if self.roll(50) == 1:
        self.deck.deal(self.table, 99)
    self.end()
    """
    file = card_game(tmp_path, turn)
    ran = run("simulate", file, "--jobs", jobs)
    assert ran.code == 1
    assert f"{file.name}, line 14" in ran.err
    assert "self.deck.deal(self.table, 99)" in ran.err
    assert "Traceback" not in ran.err
    again = run(*shlex.split(ran.err.partition("See it happen: playbench")[2]))
    assert (again.code, again.err) == (1, ran.err)
    assert "The 50-sided die shows 1." in again.out


def test_rules_that_hang_are_stopped(tmp_path):
    ran = run("simulate", card_game(tmp_path, "while self.deck: pass"), "--jobs", 1, "--json")
    assert ran.code == 1
    assert (ran.json["failure"]["kind"], ran.json["failure"]["line"]) == ("never-ends", 13)


def test_a_taken_name_is_traced_to_its_line(tmp_path):
    file = card_game(tmp_path, "self.end()", "self.players = ['Ann', 'Bo']")
    assert "line 11: Playbench needs the name 'players'" in run("simulate", file, "--jobs", 1).err


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_the_rules_print_stays_out_of_the_json(tmp_path, jobs):
    file = card_game(tmp_path, "print('hi'); self.end()", attributes="print('loading')")
    out = spawn("simulate", file, "--games", 4, "--jobs", jobs, "--json").communicate()[0]
    assert json.loads(out)["no_winner_rate"] == 1
