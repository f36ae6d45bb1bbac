import operator
import os
import signal
import sys
import threading
import time

import psutil
import pytest

from playbench.workers.pool import Processes, ProcessLostError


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
    pids = {task.result() for task in [pool.submit(os.getpid, ()) for _ in range(2)]}
    threads = set(threading.enumerate())
    pool.submit(bytes, (20_000_000,))  # far more than a pipe holds
    tasks = [pool.submit(time.sleep, (1_000,)) for _ in range(9)]
    pool.step(timeout=0)
    for task in tasks[4:]:
        task.cancel()
    pool.close()
    assert [psutil.pid_exists(pid) for pid in pids] == [False, False]
    assert set(threading.enumerate()) <= threads
    assert capfd.readouterr().err == ""


def test_a_worker_that_dies_is_reported_and_the_pool_can_start_again(pool):
    pool.submit(time.sleep, (1_000,))
    with pytest.raises(ProcessLostError):
        pool.submit(os._exit, (1,)).result()
    assert pool.submit(abs, (-3,)).result() == 3


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(pool, capfd):
    task = pool.submit(abs, (-3,))
    (worker,) = pool._workers.values()
    os.kill(worker.pid, signal.SIGINT)
    assert task.result() == 3
    assert capfd.readouterr().err == ""
