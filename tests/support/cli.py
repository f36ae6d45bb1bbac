"""Run a command in this process, as the shell would."""

import contextlib
import io
import json
from dataclasses import dataclass

from playbench.cli import app


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*args):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = app.run([str(arg) for arg in args])
    return Ran(code, out.getvalue(), err.getvalue())
