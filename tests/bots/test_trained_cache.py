import hashlib
from pathlib import Path

import numpy as np
import pytest
from support.written import write

from playbench.bots.trained import cache, league
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.loader import load

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
RULES = """
class Pick(Game):
    seats = range(2, 4)
    most = option(3)
    deck = Deck()
    def setup(self):
        self.deck.add(read_cards("cards.csv"))
    def turn(self, player):
        self.end(self.players[self.ask(player, "Who wins?", [0, 1])])
"""


@pytest.fixture(autouse=True)
def trainings(monkeypatch, tmp_path):
    """A cache of its own, and a list that grows with each real training."""
    monkeypatch.setenv("PLAYBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("playbench.bots.training.survey.METERED_EVENTS", 10)
    made, train = [], league.train
    monkeypatch.setattr(league, "train", lambda *given: made.append(given) or train(*given))
    return made


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "cards.csv").write_text("name\nAce\n", "utf-8")
    return write(tmp_path, RULES)


def test_the_second_time_is_read_from_the_cache(rules, trainings):
    assert not cache.is_cached(load(rules), 0, 50)
    first, second = (cache.policy_for(load(rules), 0, 50) for _ in range(2))
    assert len(trainings) == 1
    assert cache.is_cached(load(rules), 0, 50)
    assert (first.survey, first.decisions, first.thinking) == (second.survey, 50, second.thinking)
    assert all(np.array_equal(array, second.arrays[name]) for name, array in first.arrays.items())
    assert [file.suffix for file in cache.folder().iterdir()] == [".bot"]


def test_everything_that_training_depends_on_is_in_the_key(rules, monkeypatch):
    def key(seed=0, decisions=None, **setting):
        return cache.key_of(load(rules, **setting), seed, decisions)

    keys = [key(), key(seed=1), key(decisions=5), key(players=3), key(options={"most": 4})]
    assert key() == keys[0]
    rules.with_name("cards.csv").write_text("name\nKing\n", "utf-8")
    keys.append(key())
    rules.write_text(rules.read_text("utf-8").replace("[0, 1]", "[1, 0]"), "utf-8")
    keys.append(key())
    monkeypatch.setattr(cache, "VERSION", "99")
    keys.append(key())
    assert len(set(keys)) == len(keys)


def resealed(change):
    def damage(content):
        body = change(content.partition(b"\n")[2])
        return hashlib.sha256(body).hexdigest().encode() + b"\n" + body

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:-1] + bytes([content[-1] ^ 1]),
        resealed(lambda body: body.replace(b'"format": 2', b'"format": 3')),
        resealed(lambda body: body.replace(b'"key": "', b'"key": "other')),
        resealed(lambda body: body[:-4]),
        resealed(lambda body: body[:-4] + np.float32("nan").tobytes()),
        resealed(lambda body: b"[]\n"),
        resealed(lambda body: b"\xff\xfe\x00"),
    ],
)
def test_a_damaged_file_is_trained_again(rules, trainings, damage):
    cache.policy_for(load(rules), 0, 50)
    (file,) = cache.folder().iterdir()
    sound = file.read_bytes()
    file.write_bytes(damage(sound))
    cache.policy_for(load(rules), 0, 50)
    assert len(trainings) == 2
    assert file.read_bytes() == sound


def test_a_cache_that_cannot_be_written_is_no_failure(rules, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be", "utf-8")
    assert cache.policy_for(load(rules), 0, 50).decisions == 50


def test_an_interrupted_write_leaves_nothing(rules, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cache.policy_for(load(rules), 0, 50)
    assert not list(cache.folder().iterdir())


def test_the_cache_keeps_only_so_many(rules, monkeypatch):
    cache.policy_for(load(rules), 9, 20)
    monkeypatch.setattr(cache, "MAX_KEPT", 2.5 * next(cache.folder().iterdir()).stat().st_size)
    for seed in range(4):
        cache.policy_for(load(rules), seed, 20)
    assert len(list(cache.folder().iterdir())) == 2


def test_training_through_crashes_does_not_hide_them_from_others(rules, trainings):
    rules.write_text(rules.read_text("utf-8").replace("[0, 1]", "[0, 1, 7]"), "utf-8")
    for _ in range(2):
        cache.policy_for(load(rules), 0, 50, forgiving=True)
    assert len(trainings) == 1
    assert not cache.is_cached(load(rules), 0, 50)
    with pytest.raises(GameFailedError, match="IndexError"):
        cache.policy_for(load(rules), 0, 50)


def test_a_bot_of_format_1_is_trained_again(rules, trainings):
    content = (FORMATS / "trained-bot-1.bot").read_bytes()
    key = cache.key_of(load(rules), 0, 50).encode()
    cache.folder().mkdir(parents=True)
    as_ours = resealed(lambda body: body.replace(b"fixture", key))(content)
    (cache.folder() / f"{key.decode()}.bot").write_bytes(as_ours)
    assert (cache.policy_for(load(rules), 0, 50).decisions, len(trainings)) == (50, 1)


def test_format_2_opens():
    trained, crashed = cache.decode((FORMATS / "trained-bot-2.bot").read_bytes(), "fixture")
    assert (trained.learner, trained.decisions, crashed) == ("policy", 7, False)
    assert trained.arrays["policy"].tolist() == np.arange(128).reshape(2, 64).tolist()
    assert (trained.survey.copies, trained.survey.payoffs.sign) == ({"Ace": 1, "Two": 4}, -1)
