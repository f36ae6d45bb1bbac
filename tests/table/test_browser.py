"""The pages, in a real Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect
from support.pages import PHONE, link, press, take_turns
from support.serving import GAMES, until
from support.stocked import spoil_page, stock

from playbench.engine.loading.files import library

MARKUP = "<img src=x onerror=alert(1)>"


def test_two_browsers_play_a_hidden_hand_game_through_a_restart_and_review_it(start, open_page):
    server = start(GAMES["bluff"])
    ada = open_page(server.link)
    press(ada, "Play Bluff")
    ada.get_by_label("Name in seat 1").fill("Ada")
    ada.get_by_label("Seat 2", exact=True).select_option("friend")
    press(ada, "Start")
    invitation = ada.locator(".invitation input").first
    expect(invitation).to_have_value(re.compile("#"))
    assert ada.get_by_alt_text("QR code").evaluate("i => i.decode().then(() => i.width)") > 100
    bo = open_page(invitation.input_value(), *PHONE)
    bo.get_by_label("Your name").fill(MARKUP)
    press(bo, "Sit here")
    for page in (ada, bo):
        expect(page.locator(".pb-seat:not(.pb-mine) .pb-card")).to_have_count(4)
        assert not re.search(
            r"\b(red|black)\b", page.locator(".pb-seat:not(.pb-mine)").inner_html()
        )
        assert re.search(r"\b(red|black)\b", page.locator(".pb-mine").inner_text())
        assert "#" not in page.url
    made = {"match": ada.url.rsplit("/", 1)[1]}
    take_turns(server, made, [ada, bo], 10)

    press(bo, "Flag")
    bo.get_by_label("A note").fill(MARKUP)
    press(bo, "Flag it")
    expect(bo.locator("dialog[open]")).to_have_count(0)
    hand = bo.locator(".pb-mine .pb-things").text_content()
    earlier = server.create("bluff", "Cy", "Di")
    cy, _ = server.seat_all(earlier)
    cy.do("end"), cy.do("rematch")
    rematch = cy.room["rematch"]
    server.kill()
    expect(ada.locator("#notices")).to_contain_text("connection is down")
    server.start()
    bo.reload()
    expect(bo.locator(".pb-mine .pb-things")).to_have_text(hand)
    expect(ada.locator("#notices")).to_be_empty()
    take_turns(server, made, [ada, bo], 14)

    for page, rating in ((ada, "5"), (bo, "2")):
        expect(page.locator(".pb-result")).to_contain_text("hands are empty")
        press(page, "Write your review")
        page.get_by_label("most challenging").fill(f"=1+1 {MARKUP}")
        page.get_by_label(rating, exact=True).check()
        press(page, "Send review")
        expect(page.locator(".pb-result")).to_contain_text("Change your review")
    assert bo.evaluate("document.documentElement.scrollWidth") == 390
    reviews = server.as_host("reviews").json()["reviews"]
    assert [(r["name"], r["seat"], r["again"]) for r in reviews] == [
        ("Ada", 0, 5),
        (MARKUP, 1, 2),
    ]

    bo.goto(link(server, earlier, earlier["tokens"][2]))
    press(bo, "Join the rematch")
    expect(bo).to_have_url(f"{server.url}/match/{rematch}")
    expect(bo.locator(".pb-mine")).to_contain_text("Di")

    # A guest sees the designer's game alone. The host can unfold the library.
    bo.goto(server.url)
    expect(bo.locator(".matches").first).to_contain_text(MARKUP)
    assert bo.locator(".game h3").all_text_contents() == ["Bluff"]
    expect(bo.get_by_text("The library")).to_be_hidden()
    ada.goto(f"{server.url}/reviews")
    expect(ada.locator("dd", has_text=MARKUP)).to_have_count(3)
    assert ada.locator("main img").count() == 0
    for what, cell in (("reviews", f'"\'=1+1 {MARKUP}"'), ("flags", f',4,10,"{MARKUP}"')):
        with ada.expect_download() as download:
            press(ada, f"Export {what} as CSV")
        assert cell in download.value.path().read_text("utf-8-sig")
    ada.get_by_role("link", name="turn 4").click()
    expect(ada.locator("output")).to_have_text("Step 11 of 25")


def click_an_answer(page, chance):
    """Click whatever is lit, until nothing is because the answer has gone."""
    click = """(lit, at) => {
      lit[Math.floor(at * lit.length)].dispatchEvent(new MouseEvent("click", {bubbles: true}));
      return document.querySelector(".pb-lit") === null;
    }"""
    expect(page.locator(".pb-lit").first).to_be_attached()
    until(lambda: page.locator(".pb-lit").evaluate_all(click, chance.random()))


@pytest.fixture(scope="module")
def players(server):
    games = server.http.get("/api/games").json()["games"]
    return {game["id"]: next((n for n in game["seats"] if n > 1), 1) for game in games}


@pytest.mark.parametrize("game", library())
def test_every_library_game_opens_and_takes_moves(server, open_page, players, game):
    names = [f"Player {seat}" for seat in range(players[game])]
    made, chance = server.with_seed(server.create(game, *names, pace="quick"), 1), random.Random(0)
    own, *rivals = server.seat_all(made)
    page = open_page(link(server, made, made["tokens"][1]))
    if own.sync().room["real_time"]:
        for rival in rivals:
            rival.do("ready", ready=True)
        expect(page.locator("#controls")).to_contain_text("Paused")
        page.keyboard.press("Space")
        own.wait(lambda: "scenes" in own.latest)
        expect(page.locator("canvas")).to_be_visible()
    else:
        clicked = 0
        while clicked < 2 and not own.room["ending"]:
            shown = own.frame
            if own.options:
                click_an_answer(page, chance)
                clicked += 1
            elif shown["waiting"]:
                asked = next(rival for rival in rivals if rival.sync().options)
                asked.answer(chance.randrange(len(asked.options)))
            own.wait(lambda shown=shown: own.frame != shown)
        assert clicked
        expect(page.locator(".pb-story h2")).not_to_be_empty()
    assert page.locator(".notice.bad").all_inner_texts() == []


def test_one_screen_covers_the_cards_between_turns(server, open_page):
    made = server.create("bluff", "Ada", "Bo")
    page = open_page(link(server, made))
    press(page, "I am Ada")
    expect(page.locator(".pb-mine")).to_contain_text("Ada")
    take_turns(server, made, [page], 2)
    expect(page.get_by_role("button", name="I am Bo")).to_be_enabled()
    page.keyboard.press("Enter")  # once too often
    press(page, "Menu")
    expect(page.locator(".invitation input")).to_have_value(re.compile("#"))  # the server's reply
    press(page, "Close")
    expect(page.locator("#cover")).to_contain_text("Pass the screen to Bo")
    expect(page.locator(".pb-seat")).to_have_count(2)
    assert not re.search(r"\b(red|black)\b", "".join(page.locator(".pb-seat").all_inner_texts()))
    assert "Lay a card" not in page.locator(".pb-log").inner_text()
    press(page, "I am Bo")
    expect(page.locator(".pb-ask")).to_contain_text("Is it really")


def test_a_double_click_does_not_answer_the_next_question_too(server, open_page):
    made = server.create("pig", "Ada", "Bo")
    page = open_page(link(server, made))  # nothing is hidden, so there is no cover
    expect(page.locator("button.pb-lit")).to_have_count(2)
    page.evaluate("Date.now = () => 0")  # however slow this machine is, no time passes
    page.get_by_role("button", name="hold").click()
    expect(page.locator(".pb-mine")).to_contain_text("Bo")
    page.get_by_role("button", name="hold").dispatch_event("click", {"detail": 2})
    page.get_by_role("button", name="roll").click()
    until(lambda: len(server.stored(made)[1].answers) > 1)
    assert server.stored(made)[1].answers == [1, 0]


def hold_back_the_next_message(page):
    """The page keeps it as `held`, to send late or changed, or to lose with its socket.

    From then on long timers wait in `timers` for the test to run them, so a toast stays.
    """
    page.evaluate("""() => {
      const set = setTimeout;
      window.timers = new Map();
      window.setTimeout = (act, wait) => (wait > 3000 ? timers.set(wait, act) : set(act, wait));
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        WebSocket.prototype.send = send;
        const go = (change) => this.send(JSON.stringify({...JSON.parse(text), ...change}));
        window.held = {socket: this, go};
      };
    }""")


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        ("held.go({option: 9})", "not one of the options"),
        ("held.socket.close()", "connection dropped"),
        ("timers.get(15000)()", "connection dropped"),
    ],
    ids=["refused", "dropped", "never acknowledged"],
)
def test_an_answer_that_did_not_count_can_be_given_again(server, open_page, mishap, reason):
    made = server.create("pig", "Ada", "Bo")
    page = open_page(link(server, made, made["tokens"][1]))
    expect(page.locator("button.pb-lit")).to_have_count(2)
    hold_back_the_next_message(page)
    press(page, "hold")
    expect(page.locator(".pb-lit")).to_have_count(0)
    page.evaluate(mishap)
    expect(page.locator("#toast")).to_contain_text(reason)
    expect(page.locator(".notice.bad")).to_have_count(0)
    press(page, "hold")
    expect(page.locator(".pb-ask")).to_contain_text("Waiting for Bo")
    assert server.stored(made)[1].answers == [1]


def test_the_loser_of_a_race_can_enter_the_next(server, open_page):
    made = server.create("snap", "Ada", "Bo")
    _, bo = server.seat_all(made)
    page = open_page(link(server, made, made["tokens"][1]))
    expect(page.locator("button.pb-lit")).to_have_count(3)
    hold_back_the_next_message(page)
    press(page, "grab")
    bo.answer(2)
    page.evaluate("held.go()")
    expect(page.locator("#toast")).to_contain_text("moved on")
    press(page, "grab")
    until(lambda: server.stored(made)[1].answers == [1, 2, 0, 2])


def test_a_late_refusal_does_not_lift_the_cover(server, open_page):
    page = open_page(link(server, server.create("bluff", "Ada", "Bo")))
    press(page, "I am Ada")
    expect(page.locator(".pb-mine")).to_contain_text("Ada")
    hold_back_the_next_message(page)
    page.locator(".pb-card.pb-lit").first.press("Enter")
    page.evaluate("window.answer = held")
    hold_back_the_next_message(page)
    press(page, "Cover")
    page.evaluate("answer.go({option: 9})")
    expect(page.locator("#toast")).to_contain_text("not one of the options")
    assert page.locator("[data-face]").count() == 0


def test_two_people_play_in_real_time_on_one_keyboard(server, open_page):
    made = server.create("tug", "Ada", "Bo")
    page = open_page(link(server, made))
    expect(page.locator("#controls")).to_contain_text("Paused")
    page.keyboard.press("Space")
    for key, name in (("a", "Ada"), ("l", "Bo")):
        page.keyboard.down(key)
        expect(page.locator(".pb-log")).to_contain_text(f"{name} scores.")
        page.keyboard.up(key)
    expect(page.locator("canvas")).to_be_visible()
    press(page, "Rules")
    expect(page.locator("#controls")).to_contain_text("Paused")
    press(page, "Close")
    expect(page.get_by_role("button", name="Rules")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert page.locator("dialog").count() == 0
    press(page, "Menu")
    press(page, "End the match…")
    press(page, "End the match")
    expect(page.locator(".pb-result")).to_contain_text("stopped before anyone won")


def test_an_example_game_opens_for_stepping_and_can_be_taken_over(tmp_path, start, open_page):
    opening = f"""
from pathlib import Path
from playbench.engine.loading.loader import load
from playbench.table.launch import Hosting, open_replay
hosting = Hosting(port=0, data=Path({str(tmp_path / "data")!r}))
open_replay(load({str(GAMES["trouble"])!r}), 2**64 - 1, [0, 0, 1], hosting)
"""
    server = start(script=opening)
    page = open_page(server.link)
    expect(page.locator("output")).to_have_text("Step 1 of 4")
    page.get_by_label("Step", exact=True).fill("3")
    expect(page.locator(".mistake")).to_contain_text("line 12: KeyError")
    press(page, "‹ Back")  # noqa: RUF001
    expect(page.locator(".asked")).to_have_text("Asked: What now?")
    press(page, "Take over")
    press(page, "Start")
    expect(page.locator(".pb-asked")).to_contain_text("What now?")
    expect(page.locator(".pb-story")).to_contain_text("turn 3")

    # A match that cannot go on shows its transcript, and says why.
    page.get_by_role("button", name="crash").click()
    expect(page.locator("#notices")).to_contain_text("cannot go on")
    page.reload()
    expect(page.locator(".transcript")).to_contain_text("chooses pass")


def test_play_opens_straight_into_a_game_at_its_best_player_count(tmp_path, start, open_page):
    rules = GAMES["pig"].read_text("utf-8").replace("seats =", "best_seats = 3; seats =")
    (file := tmp_path / "pig.py").write_text(rules, "utf-8")
    command = ("play", "--name", "Ada", "--seat", "2", "--bots", "random,auto")
    server = start(f"{file}@quick", command=command)
    page = open_page(server.link)
    expect(page.locator(".pb-mine")).to_contain_text("Ada")
    (match,) = server.as_host("matches").json()["matches"]
    assert [seat["bot"] for seat in match["seats"]] == ["random", None, "auto"]
    assert match["version"] == "quick"

    page.goto(server.url)
    expect(page.locator(".game")).to_contain_text("best with 3")
    press(page, "Play Pig")
    expect(page.get_by_label("Players")).to_have_value("3")


def test_the_host_reaches_every_match_and_is_told_of_damage(tmp_path, start, open_page):
    ids = stock(tmp_path / "data")
    spoil_page(tmp_path / "data", f"title of {ids[100]}")
    spoil_page(tmp_path / "data", f"review of {ids[100]}")
    page = open_page(start(GAMES["pig"]).link)
    expect(page.get_by_text("Some matches")).to_be_visible()
    page.get_by_text("Over 196 more").click()
    page.get_by_role("button", name="Show older matches").click()
    expect(page.get_by_text(f"title of {ids[-1]}")).to_be_visible()
    expect(page.get_by_role("button", name="Show older matches")).to_have_count(0)
    page.get_by_role("link", name="Reviews").click()
    expect(page.get_by_text("Some reviews")).to_be_visible()
    expect(page.get_by_text(f"review of {ids[-1]}")).to_be_visible()
