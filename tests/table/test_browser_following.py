"""In a browser: what just happened, and why the game ended as it did."""

import re

from playwright.sync_api import expect
from support.pages import PHONE, link, press
from support.serving import play


def haggle(server, open_page, **how):
    made = server.create("haggle", "Ada", "Bo", "Cy")
    _, *rivals = server.seat_all(made)
    page = open_page(link(server, made, made["tokens"][1]), *PHONE, **how)
    press(page, "open")
    expect(page.locator(".pb-news")).to_contain_text("goat")
    return page, rivals


def test_a_phone_shows_all_since_my_last_move_in_order(server, open_page):
    page, (bo, cy) = haggle(server, open_page)
    play([bo, cy], moves=3)
    expect(page.locator(".pb-ask")).to_contain_text("Your bid?")
    told = cy.log
    page.reload()  # so that it all comes in one frame, though it is longer than most
    page.get_by_role("button", name=re.compile(r"All \d+")).click()
    news = page.locator(".pb-news li")
    expect(news.first).to_be_in_viewport()
    lines = news.all_text_contents()
    assert re.search("Ada.*open", lines[0]) and len(lines) == len(told) - 1 > 50
    dealings = re.findall(r"^\w+ (?:offers|declines)", "\n".join(lines), re.MULTILINE)
    assert dealings == ["Ada offers", "Cy declines", "Bo offers", "Cy declines"]
    dice = page.locator(".pb-tray > div")
    assert dice.locator(".pb-label").all_text_contents() == ["Ada", "Bo rolled"]

    bo.answer(2), cy.answer(0)
    assert page.locator(".pb-revealed").count() == 0
    press(page, "20")
    bids = page.locator(".pb-revealed")
    expect(bids).to_contain_text("Revealed in turn 2: Your bid?")
    assert bids.locator("> div").all_text_contents() == ["20Ada", "30Bo", "10Cy"]
    assert "Crier" not in page.locator(".pb-news").text_content()


def test_after_a_reload_the_log_leads_to_its_start(server, open_page):
    page, (bo, cy) = haggle(server, open_page)
    start = page.get_by_role("button", name="From the start")
    press(page, "Log")
    expect(page.get_by_role("button", name="Close")).to_be_visible()
    assert not start.is_visible()
    press(page, "Close")
    play([bo, cy], moves=5)
    press(page, "20")
    expect(page.locator(".pb-ask")).to_contain_text("Open your stall?")
    page.reload()
    press(page, "Log")
    assert "Turn 1" not in page.locator(".pb-log").text_content()
    start.click()
    expect(page.locator(".transcript li").first).to_have_text("Turn 1: Ada")


def test_what_came_of_my_move_stays_in_sight_under_later_news(server, open_page):
    page, (bo, cy) = haggle(server, open_page)
    play([bo, cy], moves=3)
    expect(page.locator(".pb-ask")).to_contain_text("Your bid?")
    outcome = page.locator(".pb-news .pb-outcome")
    expect(outcome).to_contain_text("Ada offers")
    assert "Cy declines" in outcome.evaluate("(li) => getComputedStyle(li, '::after').content")
    expect(page.locator(".pb-news li").last).to_be_in_viewport()
    expect(outcome).to_be_in_viewport()


def test_new_lines_come_one_at_a_time(server, open_page):
    page, (bo, cy) = haggle(server, open_page, motion="no-preference")
    expect(page.locator(".pb-due")).to_have_count(0)
    page.evaluate("""() => {
      const shown = () => document.querySelectorAll(".pb-news li:not(.pb-due)").length;
      window.counts = new Set([shown()]);
      const changes = {subtree: true, childList: true, attributes: true};
      new MutationObserver(() => counts.add(shown())).observe(document.body, changes);
    }""")
    play([bo, cy], moves=1)  # a refusal and a die, in one move
    expect(page.locator(".pb-news li:not(.pb-due)").last).to_contain_text(re.compile("[1-6]"))
    assert page.evaluate("[...counts]")[:3] == [2, 3, 4]


def test_revealed_cards_lie_under_their_players_names(server, open_page):
    made = server.create("goofspiel", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    page = open_page(link(server, made, made["watch"]), *PHONE)
    ada.answer(4), bo.answer(8)
    laid = page.locator(".pb-revealed > div")
    expect(laid).to_have_text([re.compile("^5.*Ada$"), re.compile("^9.*Bo$")])


def test_a_game_waits_for_someone_it_never_asks_and_ends_with_the_standings(server, open_page):
    made = server.create("onlooker", "Ada", "Bo")
    _, bo = server.seat_all(made)
    page = open_page(link(server, made, made["tokens"][1]), *PHONE)
    # A form that opened by itself after a moment would now open at once.
    page.evaluate("""() => {
      const set = setTimeout;
      window.setTimeout = (act, wait) => set(act, wait < 2600 ? 0 : wait);
    }""")
    for turn in (2, 3):
        assert play([bo]) == 1
        assert (bo.frame["turn"], bo.frame["waiting"]) == (turn, [0])
        press(page, "roll for the weather")
        bo.wait(lambda: bo.options)
    bo.answer()
    result = page.locator(".pb-result")
    expect(result).to_contain_text("Bo wins, and Ada loses. How it ended: one fall too many.")
    expect(result.locator("tbody tr")).to_have_text(["BBowon6", "AAda youlost0"])
    expect(result.locator("tbody tr").last).to_be_in_viewport()
    expect(result.get_by_role("button", name="Write your review")).to_be_in_viewport()

    # Nothing has covered the standings meanwhile, and the end can be flagged.
    press(page, "Flag")
    assert page.locator("dialog").count() == 1
    press(page, "Flag it")
    expect(page.locator("#toast")).to_contain_text("Flagged")
    press(page, "Step through")
    press(page, "Next \u203a")
    expect(page.locator("output")).to_contain_text("Step 2")
    press(page, "Flag")
    press(page, "Flag it")
    expect(page.locator("dialog")).to_have_count(0)
    flags = [f for f in server.as_host("reviews").json()["flags"] if f["match"] == made["match"]]
    assert [(flag["turn"], flag["answers"]) for flag in flags] == [(3, 3), (2, 1)]


def test_a_player_who_is_out_can_skip_to_the_result(server, open_page):
    """At the bots' own pace, these rounds would outlast the test's patience."""
    options = {"ousted": True, "rounds": 100}
    made = server.create("onlooker", "Ada", "bot:random", options=options, pace="relaxed")
    page = open_page(link(server, made), *PHONE)
    press(page, "Skip to the result")
    expect(page.locator(".pb-standings tbody tr")).to_have_text(["BBotwon200", "AAda youout0"])


def test_a_match_that_was_ended_early_steps_no_further_than_it_was_played(server, open_page):
    made = server.create("stroll", "Ada", "Bo")
    play(clients := server.seat_all(made), moves=2)
    clients[0].do("end")
    page = open_page(link(server, made))
    expect(page.locator(".pb-standings tbody tr")).to_have_text([re.compile("[1-6]$")] * 2)
    press(page, "Step through")
    expect(page.locator("output")).to_have_text("Step 1 of 3")
    page.get_by_label("Step", exact=True).fill("2")
    expect(page.locator(".pb-story h2")).to_contain_text("turn 2")
    assert page.locator(".pb-result").count() == 0


def test_a_half_made_pair_outlives_the_rivals_move(server, open_page):
    made = server.create("pairs", "Ada", "Bo")
    _, bo = server.seat_all(made)
    page = open_page(link(server, made, made["tokens"][1]))
    page.locator(".pb-card.pb-lit", has_text="Bee").last.press("Enter")
    bo.answer()
    page.locator(".pb-card.pb-lit", has_text="Cat").press("Enter")
    expect(page.locator(".pb-result")).to_contain_text("Bee and Cat")
