"""Inside a worker: has pytest run a game's tests, and writes down what each one showed."""

import os
import pickle
import sys
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

import pytest

from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.files import locate
from playbench.engine.words import counted
from playbench.testing import citing
from playbench.testing.examples.asserts import Asserts, Values, Worked
from playbench.testing.examples.boards import pictures
from playbench.testing.examples.checks import Teller, in_code, is_telling
from playbench.testing.examples.journal import START, Began, Collected, Ran
from playbench.testing.examples.model import Example, Line
from playbench.testing.examples.story import Story
from playbench.testing.examples.subjects import Subjects
from playbench.testing.script import MisfitError
from playbench.testing.witness import WITNESS
from playbench.workers.watchdog import guard

MOST_TABLES = 3  # told for one test
MOST_CHECKS = 300  # told for one test
LOOK = "Decide which is wrong: the code, the test or the rulebook."
ASSERT = "After the turn, assert what the sentence says must now be so."


@dataclass
class _Run:
    """Of one test."""

    stories: dict[Story, None] = field(default_factory=dict)  # the first few, and the latest
    latest: Story | None = None
    tables: int = 0
    checks: int = 0
    proven: bool = False  # at a table that is no longer kept
    unmet: list[Line] = field(default_factory=list)
    assigned: dict[str, Worked] = field(default_factory=dict)  # since a game last ran
    earlier: dict[str, Worked] = field(default_factory=dict)
    error: BaseException | None = None
    skipped: bool = False


class Recorder:
    def __init__(self, rules_file: Path, journal: BinaryIO, done: set[str], seconds: float) -> None:
        self.rules_file, self.journal, self.done, self.seconds = rules_file, journal, done, seconds
        self.run = _Run()

    def write(self, entry: Began | Collected | Ran) -> None:
        pickle.dump(entry, self.journal)
        self.journal.flush()

    def story(self) -> Story:
        return Story(self._active)

    def _active(self, story: Story, playing: bool) -> None:
        run = self.run
        run.latest = story
        if playing:
            run.earlier, run.assigned = run.earlier | run.assigned, {}
        if story not in run.stories:
            run.tables += 1
            if len(run.stories) == MOST_TABLES:
                dropped = run.stories.popitem()[0]
                run.proven |= self._is_ours(dropped) and dropped.proofs > 0
            run.stories[story] = None

    def _story_of(self, values: Values) -> Story | None:
        """The table that a check is about, if the test has several or was handed one."""
        for value in values.values():
            if isinstance(witness := getattr(value, "__dict__", {}).get("_witness"), Story):
                return witness
            for story in self.run.stories:
                if story.state and any(value is each for each in story.state.players):
                    return story
        return self.run.latest

    def assigned(self, name: str, worked: Worked) -> None:
        self.run.assigned[name] = worked

    def checked(self, worked: Worked, held: bool) -> None:
        run, story = self.run, self._story_of(worked.values)
        run.checks += 1
        run.unmet = [] if held else [in_code(worked, held)]
        if not (story and story.state) or (held and run.checks > MOST_CHECKS and story.proofs):
            return
        if held and not is_telling(worked):
            return
        try:
            subjects = Subjects(worked, run.assigned, run.earlier, story.describer)
            lines = list(Teller(worked, subjects, held).lines())
        except Exception:  # the values are the test's own, and its verdict must not depend on them
            lines = []
        lines = lines or [in_code(worked, held)]
        run.unmet = [] if held else lines
        for line in lines:
            story.checked(line, held)

    def _is_ours(self, story: Story) -> bool:
        if story.state:
            return story.state.variant.rules.file == self.rules_file
        with suppress(InputError):
            return locate(str(story.game))[0] == self.rules_file
        return False

    def _blank(self, item: pytest.Item) -> Ran:
        function = getattr(item, "function", None)
        quotes = citing.quotes_of(getattr(item, "cls", None)) + citing.quotes_of(function)
        line = (item.location[1] or 0) + 1
        return Ran(item.nodeid, Example(item.name, str(item.path), line, "failed"), quotes)

    def _failed(self, example: Example, error: BaseException) -> Example:
        failure = Failure.of(error, Path(example.file))
        if isinstance(error, MisfitError):
            problem, failure = error.plainly, replace(failure, message=str(error))
        elif type(error) is AssertionError and self.run.unmet:
            problem = " ".join(line.text for line in self.run.unmet)
        elif isinstance(error, pytest.fail.Exception) and "DID NOT RAISE" in str(error):
            problem = "Expected the game to refuse this, but it allowed it."
        elif isinstance(error, InputError):
            problem = f"The game could not be set up as the test asks. {error}"
        elif failure.kind == "never-ends" and failure.file == example.file:
            problem = f"The test was stopped, still going after {self.seconds:g} seconds."
            failure = replace(failure, message=problem)
        elif failure.kind == "never-ends":
            problem = "Expected the turn to end, but the game got stuck and was stopped."
        else:
            who = "test" if failure.file == example.file else "game"
            problem = f"The {who} broke down with an error. {failure.message}"
        return replace(example, outcome="failed", problem=problem, remedy=LOOK, failure=failure)

    def _emptiness(self) -> tuple[str, str]:
        """Why a test that passed shows nothing, and the remedy."""
        run = self.run
        ours = [story for story in run.stories if self._is_ours(story)]
        if run.skipped:
            return "The test was skipped.", "Let it run."
        if run.proven or any(story.proofs for story in ours):
            return "", ""
        if not ours:
            other = "another game" if run.stories else "nothing"
            return f"The test plays {other}.", "Play this game, with Table(Path(__file__).parent)."
        if not run.checks:
            return "The test checks nothing.", ASSERT
        if any(story.turns for story in ours):
            return "The test checks nothing that its turns did.", ASSERT
        return "The test plays no turn, and checks nothing that setup did.", (
            "After arranging the position, play it with table.turn(...), and then assert."
        )

    def _told(self) -> list[Line]:
        lines: list[Line] = []
        for number, story in enumerate(self.run.stories, 1):
            if number == MOST_TABLES and (left := self.run.tables - number):
                lines.append(Line("note", f"{counted(left, 'more game')} left out."))
            lines += story.lines(failed=bool(self.run.error) and story is self.run.latest)
        return lines

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        if isinstance(collector, pytest.Module):
            blank = Example(collector.path.name, str(collector.path), 1, "failed")
            self.write(Began(Ran(collector.nodeid, blank, [])))
        return (yield)

    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo:
            self.unreadable(node.nodeid, node.path, call.excinfo.value)

    def unreadable(self, name: str, file: Path, error: BaseException) -> None:
        error = error.__cause__ or error
        failure = Failure.of(error, file)
        problem = f"None of the tests in this file could run. {failure.message}"
        example = Example(file.name, str(file), failure.line or 1, "failed", problem, "", failure)
        self.write(Ran(name, example, []))

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        used = {quote for item in items for quote in self._blank(item).quotes}
        unused = [quote for quote in dict.fromkeys(citing.cited) if quote not in used]
        self.write(Collected(citing.set_aside, unused))
        items[:] = [item for item in items if item.nodeid not in self.done]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        self.run, ran = _Run(), self._blank(item)
        self.write(Began(ran))
        result = yield
        state = self.run.latest.state if self.run.latest else None
        boards = pictures(state) if state else []
        example = replace(ran.example, story=self._told(), boards=boards)
        if self.run.error:
            example = self._failed(example, self.run.error)
        else:
            problem, remedy = self._emptiness()
            example = replace(example, problem=problem, remedy=remedy)
            example.outcome = "empty" if problem else "passed"
        variants = [story.state.variant for story in self.run.stories if story.state]
        settings = [variant.setting[2] for variant in variants]
        self.write(replace(ran, example=example, settings=settings))
        return result

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, Any, Any]:
        with guard(self.seconds):
            return (yield)

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and isinstance(call.excinfo.value, pytest.skip.Exception):
            self.run.skipped = True
        elif call.excinfo:
            self.run.error = self.run.error or call.excinfo.value


def run_tests(
    rules_file: Path, files: list[Path], journal: Path, done: set[str], seconds: float
) -> None:
    """All but those that are `done`. The same in any folder, whatever pytest's settings there."""
    folder, settings = rules_file.parent, journal.with_name("pytest.ini")
    settings.write_text("[pytest]\n", "utf-8")
    os.chdir(folder)
    os.environ.pop("PYTEST_ADDOPTS", None)
    os.environ.pop("PYTEST_PLUGINS", None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    flags = ["-c", str(settings), "--rootdir=.", "--confcutdir=.", "--assert=plain", "--capture=no"]
    flags += ["--continue-on-collection-errors", "--runxfail"]
    flags += [f"-pno:{name}" for name in ("terminal", "cacheprovider", "faulthandler")]
    with journal.open("ab") as file:
        recorder = Recorder(rules_file, file, done, seconds)
        WITNESS.set(recorder.story)
        sys.meta_path.insert(0, asserts := Asserts(folder, recorder, seconds))
        recorder.write(Began(Ran(START, Example(START, str(folder / START), 1, "failed"), [])))
        with suppress(SystemExit):  # the journal shows which file called it
            names = [str(each.relative_to(folder)) for each in files]
            code = pytest.main([*flags, *names], plugins=[recorder])
            if code == pytest.ExitCode.USAGE_ERROR and asserts.error:
                recorder.unreadable(START, folder / START, asserts.error)
