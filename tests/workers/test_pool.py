import operator
import os
import subprocess
import sys
import threading
import time

import psutil
import pytest
from support.cli import run
from support.serving import until
from support.written import write

from playbench.workers.pool import Processes
from playbench.workers.worker import WorkerLostError


@pytest.fixture
def pool():
    pool = Processes(2)
    yield pool
    pool.close()


def test_results_and_errors_reach_their_own_tasks(pool):
    sums = [pool.submit(operator.add, (number, 1)) for number in range(5)]
    broken, unsendable = pool.submit(operator.truediv, (1, 0)), pool.submit(threading.Lock, ())
    with pytest.raises(ZeroDivisionError) as caught:
        broken.result()
    assert "Traceback" in str(caught.value.__cause__)
    with pytest.raises(TypeError, match="pickle"):
        unsendable.result()
    assert [task.result() for task in reversed(sums)] == [5, 4, 3, 2, 1]


def test_it_ends_quietly_with_work_running_cancelled_and_half_sent(pool, capfd):
    threads = set(threading.enumerate())
    pids = {task.result() for task in [pool.submit(os.getpid, ()) for _ in range(2)]}
    pool.submit(bytes, (20_000_000,))  # far more than a pipe holds
    tasks = [pool.submit(time.sleep, (1_000,)) for _ in range(9)]
    for task in tasks[4:]:
        task.cancel()
    pool.close()
    assert not any(map(psutil.pid_exists, pids))
    assert set(threading.enumerate()) <= threads
    assert capfd.readouterr().err == ""


def test_a_worker_that_always_dies_is_reported_and_the_pool_goes_on(pool):
    pool.submit(time.sleep, (1_000,))
    with pytest.raises(WorkerLostError):
        pool.submit(os._exit, (1,)).result()
    assert pool.submit(abs, (-3,)).result() == 3


def test_work_whose_worker_is_killed_once_is_done_again(pool, tmp_path):
    once = "import os, pathlib\nif not file.exists(): file.touch(), os._exit(9)"
    assert pool.submit(exec, (once, {"file": tmp_path / "died"})).result() is None
    assert (tmp_path / "died").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX process groups")
def test_ctrl_c_at_the_terminal_does_not_reach_a_worker(pool):
    assert pool.submit(os.getpgrp, ()).result() != os.getpgrp()


def test_a_busy_worker_does_not_outlive_its_parent(tmp_path):
    busy = "import os, pathlib\npathlib.Path('pid').write_text(str(os.getpid()))\nwhile True: pass"
    script = (
        "from playbench.workers.pool import Processes\n"
        f"Processes(1).submit(exec, ({busy!r}, {{}})).result()"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as parent:
        pid = tmp_path / "pid"
        worker = psutil.Process(int(until(lambda: pid.exists() and pid.read_text())))
        parent.kill()

    def gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(gone)


@pytest.mark.skipif(sys.platform == "win32", reason="pauses with a POSIX signal")
@pytest.mark.parametrize("work", ["sum(range(30_000_000))", "sum(1 for _ in range(8_000_000))"])
def test_time_that_the_rules_do_not_get_is_no_hang(tmp_path, work):
    # A process that is paused gets even less of the processor than one on a busy machine.
    game = write(tmp_path, f"""
        import os, subprocess
        from playbench.workers import child, watchdog
        class Slow(Game):
            def turn(self, player):
                watchdog.BUSY, watchdog.IDLE, child.LAST_RESORT = 3, 3, 3
                watchdog.heartbeat(None, False)
                me = os.getpid()
                subprocess.Popen(["sh", "-c", f"kill -STOP {{me}}; sleep 4; kill -CONT {{me}}"])
                {work}
                self.end(player)
    """)  # fmt: skip
    assert run("simulate", game, "--games", 1, "--jobs", 1, "--json").json["win_share"] == [1, 0]
