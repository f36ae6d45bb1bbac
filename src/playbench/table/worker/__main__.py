"""Takes jobs from the server over standard input, one at a time."""

import faulthandler
import os
import pickle
import signal
import sys
from typing import BinaryIO

from playbench.table.protocol import HEADER
from playbench.table.worker import jobs
from playbench.table.worker.garbage import Collector

MAX_MEMORY = 4 * 2**30


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes to where `print` and `input` in a rules file cannot reach them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _limit_memory() -> None:
    if sys.platform == "linux":  # elsewhere, only the time limit stops a list that grows for ever
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us
    requests, replies = _take_pipes()
    _limit_memory()
    faulthandler.enable(replies)
    collector, reply = Collector(), b"\0"
    while True:
        try:
            replies.write(reply)
            replies.flush()
        except OSError:
            os._exit(0)  # the server is gone
        collector.tidy()
        if len(header := requests.read(HEADER.size)) < HEADER.size:
            return
        job, args, file, seconds, forget = pickle.loads(requests.read(HEADER.unpack(header)[1]))
        # This watchdog needs no signal and no interpreter lock, so it works on every platform,
        # inside a long C call, and after the server has been killed.
        faulthandler.dump_traceback_later(seconds, exit=True, file=replies)
        outcome = pickle.dumps(jobs.run(job, args, file, forget))
        faulthandler.cancel_dump_traceback_later()
        reply = HEADER.pack(0, len(outcome)) + outcome


if __name__ == "__main__":
    main()
