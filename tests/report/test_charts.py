"""The findings do not depend on the chart engine."""

import re
import subprocess
import sys

import pytest
from support.cli import run

REPORT = "report", "pig", "--games", "50", "--jobs", "1", "--bots", "random", "--out"


def headings(page):
    return re.findall(r"<h[1-4].*?</h[1-4]>", page, re.S)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
def test_a_limit_on_memory_costs_only_the_charts(tmp_path):
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    assert run(*REPORT, tmp_path / "whole.html").code == 0
    command = [sys.executable, "-m", "playbench", *REPORT, tmp_path / "limited.html"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
    assert (done.returncode, done.stderr) == (0, "")
    whole, limited = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("whole", "limited"))
    assert "No chart" not in whole and "ulimit -v" in limited
    assert limited.count("No chart") == whole.count('class="chart"') > 0
    assert headings(limited) == headings(whole)
