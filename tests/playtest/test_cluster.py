"""A real scheduler and two worker processes on loopback."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from support.cli import run
from support.written import card_game

from playbench.bots.lineup import line_up
from playbench.engine.loading.files import LIBRARY
from playbench.engine.loading.variant import load
from playbench.playtest.measuring.simulation import _play, simulate
from playbench.workers import cluster as cluster_module
from playbench.workers import serialization
from playbench.workers.runner import Workers


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    command += ["--no-nanny", "--nthreads=1", "--host=127.0.0.1", "--no-dashboard"]
    folder = tmp_path_factory.mktemp("elsewhere")
    scheduler.processes = [subprocess.Popen(command, cwd=folder) for _ in range(2)]
    try:
        with Client(scheduler, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield scheduler
    finally:
        for process in scheduler.processes:
            process.kill()
            process.wait()
        scheduler.close()


def test_results_and_failures_equal_the_local_ones(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(LIBRARY / "granny-squares", "mine")
    crashes = card_game(tmp_path, "1 / (self.roll(30) - 1); self.end()").name
    for code, *args in (
        (0, "simulate", "mine", "--games", 200, "--bots", "trained,random", "--training", 500),
        (0, "report", "mine", "--games", 200, "--training", 500),
        (1, "simulate", crashes),
    ):
        local = run(*args, "--json", "--jobs", 1)
        away = run(*args, "--json", "--cluster", cluster.scheduler_address)
        assert (away.code, away.json) == (code, local.json)


def test_comparisons_sweeps_and_tunings_equal_the_local_ones(cluster):
    race = Path(__file__).parents[1] / "fixtures" / "flaws" / "race.py"
    for args in (
        ("compare", race, race, "--set", "goal=10"),
        ("sweep", race, "goal=10,20"),
        ("tune", race, "goal", "--trials", 2),
    ):
        local = run(*args, "--games", 8, "--json", "--jobs", 1)
        away = run(*args, "--games", 8, "--json", "--cluster", cluster.scheduler_address)
        assert (away.code, away.json) == (0, local.json)


def test_a_killed_worker_changes_nothing(cluster):
    variant = load("pig")
    lineup = line_up(variant, ["random"])

    def kill_midway(label, done, total):
        if done > total / 8:
            cluster.processes[0].kill()

    with Workers(cluster=cluster.scheduler_address, progress=kill_midway) as workers:
        away = simulate(variant, lineup, 10_000, 0, workers)
    assert cluster.processes[0].poll() is not None
    with Workers(1) as workers:
        assert away == simulate(variant, lineup, 10_000, 0, workers)


def test_the_rules_and_sheets_travel_with_the_work(tmp_path):
    shutil.copytree(LIBRARY / "granny-squares", tmp_path / "mine")
    variant = load(tmp_path / "mine")
    lineup = line_up(variant, ["random"])
    with Workers(1) as workers:
        local = simulate(variant, lineup, 20, 0, workers)

    parcel = serialization.pack(_play, (variant, lineup, 0, None, range(20)))
    shutil.rmtree(tmp_path / "mine")
    assert serialization.unpack(serialization.work(serialization.VERSION, parcel)) == local


def test_a_scheduler_that_does_not_answer_exits_2(monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))  # bound but not listening
        ran = run("simulate", "pig", "--cluster", f"tcp://127.0.0.1:{own.getsockname()[1]}")
    assert (ran.code, "No Dask scheduler answers" in ran.err) == (2, True)
