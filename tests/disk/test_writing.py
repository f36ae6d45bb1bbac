"""A file is written whole or not at all, and a full disk is named as the cause."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.cli import run

from playbench import disk
from playbench.store import database, reviews

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs limits, modes and devices")
FEW = "--games", 20, "--jobs", 1, "--bots", "random"


def playbench(*args, room=None, stdout=subprocess.PIPE):
    """The command in a process of its own, where no file can grow past `room` bytes."""

    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    command = [sys.executable, "-B", "-m", "playbench", *map(str, args)]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, preexec_fn=room and limit
    )


@posix
@pytest.mark.parametrize(
    ("args", "name", "room"),
    [
        (("replay", "pig", "--out"), "old.json", 50),
        (("report", "pig", *FEW, "--out"), "old.html", 20_000),
        (("report", "pig", *FEW, "--games", 500, "--json", "--csv"), "old.csv", 20_000),
        (("print", "pig", "--out"), "old.pdf", 20_000),
    ],
)
def test_no_room_leaves_the_old_file_and_names_it(tmp_path, monkeypatch, args, name, room):
    monkeypatch.setenv("PLAYBENCH_DATA", str(tmp_path / "none"))
    (out := tmp_path / name).write_text("last week's")
    done = playbench(*args, out, room=room)
    assert done.returncode == 2, done.stderr
    assert str(out) in done.stderr and "File too large. Make room" in done.stderr
    assert "Traceback" not in done.stderr
    assert out.read_text() == "last week's" and list(tmp_path.iterdir()) == [out]


@posix
def test_no_room_for_a_worker_is_not_blamed_on_the_rules(tmp_path):
    (out := tmp_path / "old.json").write_text("last week's")
    done = playbench("simulate", "pig", *FEW, "--out", out, room=200)
    assert done.returncode == 2 and "File too large" in done.stderr
    assert out.read_text() == "last week's"


@posix
def test_no_room_for_exported_reviews(tmp_path):
    setting = {"game": "pig", "version": "v1", "fingerprint": "f", "options": {}, "players": 2}
    db = database.connect(tmp_path / "data")
    for _ in range(100):
        reviews.add_review(db, reviews.paper_review(setting, {"why": "Good. " * 200}))
    db.close()
    (out := tmp_path / "old.csv").write_text("last week's")
    done = playbench("reviews", "--data", tmp_path / "data", "--out", out, room=50_000)
    assert done.returncode == 2 and f"{out}: File too large" in done.stderr
    assert out.read_text() == "last week's"


@posix
def test_a_new_game_that_found_no_room_can_be_asked_for_again(tmp_path):
    done = playbench("new", tmp_path / "mine", room=1_000)
    assert done.returncode == 2 and "File too large" in done.stderr
    assert run("new", tmp_path / "mine").code == 0


@posix
def test_no_room_for_standard_output(tmp_path):
    with (tmp_path / "out.txt").open("w") as out:
        done = playbench("replay", "pig", room=10, stdout=out)
    assert done.returncode == 2 and done.stderr.count("File too large") == 1


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    disk.write(file := tmp_path / "new folder" / ("n" * 100), "é")
    with pytest.raises(KeyboardInterrupt), disk.writing(file) as opened:
        opened.write(b"half")
        raise KeyboardInterrupt
    assert file.read_bytes() == "é".encode() and list(file.parent.iterdir()) == [file]


@posix
def test_links_and_modes_are_kept(tmp_path):
    real, link, plain = tmp_path / "site" / "real", tmp_path / "link", tmp_path / "plain"
    link.symlink_to(real)
    plain.touch()
    disk.write(link, "one")
    assert real.stat().st_mode == plain.stat().st_mode
    real.chmod(0o640)
    disk.write(link, "two")
    assert link.is_symlink() and real.read_text() == "two"
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_read_only_file_is_refused(tmp_path):
    disk.write(file := tmp_path / "kept", "old")
    file.chmod(0o444)
    if os.access(file, os.W_OK):
        pytest.skip("this user may write anything")
    with pytest.raises(PermissionError):
        disk.write(file, "new")
    assert file.read_text() == "old"


@posix
def test_out_may_be_standard_output_or_a_device(tmp_path):
    args = "replay", "pig", "--out"
    piped = playbench(*args, "/dev/stdout").stdout
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as out:
        playbench(*args, "/dev/stdout", stdout=out)
    assert log.read_text() == "earlier\n" + piped
    record = next(line for line in piped.splitlines() if line.startswith("{"))
    assert json.loads(record)["game"] == "pig"
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    disk.write(pipe, "through")
    assert os.read(reader, 99) == b"through" and Path.is_fifo(pipe)
    os.close(reader)
