"""The files of a new game: a starter's, a blank one's, or a copy of another game's."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from playbench import disk
from playbench.cli.first_test import first_test
from playbench.engine.errors import InputError, unknown
from playbench.engine.loading.files import STARTERS, locate
from playbench.engine.loading.loader import load
from playbench.engine.loading.rules import Rules, title_in
from playbench.manual.pages import pages
from playbench.prose import reading

RULEBOOK, GUIDE = Path("rulebook.md"), Path("AGENTS.md")
MAX_FILES = 5_000
MAX_BYTES = 500_000_000

Files = dict[Path, bytes]  # by their place in the new folder


def check_empty(folder: Path, prose: Path | None) -> None:
    """Hidden entries, such as .git, may be there already. So may the written rules."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give the name of a new folder.")
    hidden = (".", "~$")  # Word has such a file beside each open document
    there = {each.resolve() for each in folder.glob("*") if not each.name.startswith(hidden)}
    if there - {prose and prose.resolve()}:
        raise InputError(f"{folder} is not empty, so nothing was written. Choose another name.")


def _test_name(game: str) -> Path:
    # pytest refuses two test files of one name, and a designer has several games.
    return Path("test_" + re.sub(r"\W+", "_", game) + ".py")


def _title(folder: Path) -> str:
    words = re.split(r"[-_\s]+", folder.resolve().name)
    return " ".join(word[:1].upper() + word[1:] for word in words)


def _template(kind: str, folder: Path) -> Files:
    files = {Path(f.name): f.read_bytes() for f in _contents(STARTERS / kind)}
    files[_test_name(folder.resolve().name)] = files.pop(Path("test_rules.py"))
    return files


def starter(kind: str, folder: Path) -> Files:
    kinds = sorted(file.parent.name for file in STARTERS.glob(f"*/{RULEBOOK}"))
    if kind not in kinds:
        raise unknown("kind of starter", kind, kinds)
    files = _template(kind, folder)
    heading = f"# {_title(folder)}\n".encode(errors="replace")
    files[RULEBOOK] = heading + files[RULEBOOK].split(b"\n", 1)[1]
    return files


def blank(file: Path, folder: Path) -> tuple[Files, list[str]]:
    """The files around a designer's written rules, and notices about how those were read."""
    prose = reading.read(file)
    book = {RULEBOOK: prose.titled(_title(folder)).encode(errors="replace"), **prose.pictures}
    in_place = file.resolve() == (folder / RULEBOOK).resolve()
    return ({} if in_place else book) | _template("blank", folder), prose.notices


def title_notice(folder: Path) -> str:
    """A pasted heading, such as a blog post's, is often not the game's name."""
    if title := title_in(disk.read_text(folder / RULEBOOK)):
        return f'The game\'s title is "{title}". To change it, edit the first line of {RULEBOOK}.'
    return f'The game has no title yet. Start {RULEBOOK} with a line such as "# {_title(folder)}".'


def guide() -> bytes:
    """What an AI assistant needs to know, under the name that assistants look for."""
    return pages()["assistant"].text().encode()


def fork(game: str, folder: Path) -> tuple[Files, str | None]:
    """The files, and the version if `game` names one."""
    variant, version = load(game), locate(game)[1]
    rules, test = variant.rules, _test_name(folder.resolve().name)
    renamed = {Path(rules.file.name): Path("rules.py"), _test_name(rules.id): test}
    files = {}
    for file in _belongings(rules):
        name = file.relative_to(rules.file.parent)
        files[renamed.get(name, name)] = file.read_bytes()
    if not any(name.match("test_*.py") for name in files):
        files[test] = first_test(variant).encode()
    return files, version


def _belongings(rules: Rules) -> list[Path]:
    home = rules.file.parent
    for file in rules.files:
        if ".." in file.parts:
            raise InputError(
                f"{rules.argument} reads {file.resolve()}, which a copy would not find. Move it "
                "into the game's folder first."
            )
    found = [file for file in rules.files if file.is_relative_to(home)]
    if rules.file.name != "rules.py":  # it shares its folder with who knows what
        return found
    size = 0
    for count, file in enumerate(_contents(home), 1):
        size += file.stat().st_size
        if count > MAX_FILES or size > MAX_BYTES:
            raise InputError(
                f"{home} holds too much to copy: the limits are {MAX_FILES:,} files and "
                f"{MAX_BYTES // 10**6} MB. Give the game a folder of its own."
            )
        found.append(file)
    return list(dict.fromkeys(found))


def _contents(home: Path) -> Iterator[Path]:
    """A game's folder, without hidden files, caches, virtual environments and other games."""
    for parent, folders, names in os.walk(home):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__pycache__"))
            and not any(Path(parent, name, sign).exists() for sign in ("pyvenv.cfg", "rules.py"))
        )
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)


def write(files: Files, folder: Path) -> None:
    """All or none, so that the same command can be given again."""
    tops = {folder / name.parts[0] for name in files}
    if taken := sorted(filter(os.path.lexists, tops)):
        raise InputError(f"{taken[0]} is there already, so nothing was written.")
    try:
        for name, content in files.items():
            disk.write(folder / name, content)
    except BaseException:
        for top in filter(Path.exists, tops):
            shutil.rmtree(top) if top.is_dir() else top.unlink()
        raise
