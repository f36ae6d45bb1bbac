"""The table on a phone and on a laptop: what is in view, how large, and how the rest is reached."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.stage import Stage, framed, random_play
from support.written import card_game, write

from playbench import Layout
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match

CROWDED = Path(__file__).parents[1] / "fixtures" / "tables" / "crowded.py"
SIEGE = CROWDED.with_name("siege.py")
AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
NAMES = ["Ada", "Benjamin", "Cleo", "Dimitri", "Eve", "Farah"]
FIELD, ROAD = "[data-board$=field]", "[data-board$=road]"
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def stages(browser):
    touch = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    return Stage(browser, 390, 720, **touch), Stage(browser, 1366, 768, reduced_motion="reduce")


def _cleared(stage):
    stage.page.evaluate("table.clear()")
    yield stage
    assert stage.answers() == [] and stage.errors == []


@pytest.fixture
def phone(stages):
    yield from _cleared(stages[0])


@pytest.fixture
def laptop(stages):
    yield from _cleared(stages[1])


def asked(stage, shape):
    match = Match(load(CROWDED), 0, names=NAMES[:4])
    match.answer(0, match.questions[0].options.index(shape))
    stage.show(match, 0)
    return match


def chosen(stage, match):
    return [str(match.questions[0].options[index]) for index in stage.answers()]


def faults(stage, match, seat=0):
    """The view says how many cards and numbers there are, so drawing none would not pass."""
    hidden = (match.variant.rules.layout or Layout()).hide
    has = match.view(seat)["players"][seat]["has"]
    own = [value for name, value in has.items() if name not in hidden and name[0] != "_"]
    hands = [v for v in own if isinstance(v, dict) and v.get("kind") in ("hand", "outward")]
    held, numbers = sum(len(v["cards"]) for v in hands), sum(type(v) is int for v in own)
    return stage.page.evaluate(AUDIT, {"held": held, "numbers": numbers})


@pytest.mark.parametrize("game", library())
def test_every_library_game_keeps_hand_numbers_and_question_in_view_and_legible(
    phone, laptop, game
):
    players = max(load(game).rules.seats)
    match = Match(load(game, players=players), 1, names=NAMES[:players])
    for answers, screens in ((3, [phone]), (40, [phone, laptop])):
        *_, match = random_play(match, answers)
        seat = min(match.questions, default=0)
        for stage in screens:
            stage.show(match, seat)
            assert faults(stage, match, seat) == []


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".pb-mine .pb-counter > span", "font-size: 10px", "10.0 px: Gold"),
        (".pb-prompt", "scale: 0.5", "7.5 px: spells"),
        (f"{FIELD} svg", "width: 50%", "5.5 px: A"),
        (".pb-hand", "translate: 0 700px", "out of view: Red 9"),
        (".pb-ask", "position: fixed; inset: 0; max-height: none", "out of view: Mana7"),
        (".pb-title", "display: none", "no name or cost: Frost"),
    ],
)
def test_the_audit_can_fail(phone, selector, style, fault):
    match = asked(phone, "spells")
    assert faults(phone, match) == []
    spoil = "(all, style) => all.forEach((each) => each.style.cssText += style)"
    phone.page.locator(selector).evaluate_all(spoil, style)
    assert fault in faults(phone, match)


def test_a_players_own_board_leaves_their_hand_in_view(phone):
    assert faults(phone, asked(phone, "garden")) == []


def test_cards_that_close_up_stay_in_one_row_when_they_glow(phone):
    *_, match = random_play(Match(load("goofspiel", players=2), 1), 23)
    phone.show(match, min(match.questions))
    tops = phone.page.locator(".pb-card.pb-lit").evaluate_all("(all) => all.map(c => c.offsetTop)")
    assert len(tops) == 2 and abs(tops[0] - tops[1]) < 10


def test_nothing_is_left_out_while_there_is_room(phone):
    phone.show(Match(load("goofspiel", players=2), 1), 0)
    assert phone.page.locator(".pb-sort").count() == 1
    assert phone.page.locator(".pb-folded, .pb-tiny, .pb-one-line").count() == 0


@pytest.mark.parametrize("layout", ["Layout()", 'Layout(hide="row")'])
def test_a_long_row_of_cards_to_pick_from_is_shown_in_full_if_there_is_room(
    phone, tmp_path, layout
):
    source = f"""
class Shop(Game):
    row = Pile()
    layout = {layout}
    def setup(self):
        self.row.add(Card(f"Ware {{n}}", text="Gain a point.") for n in range(7))
    def turn(self, player):
        self.ask(player, "Which?", self.row)
"""
    phone.show(Match(load(write(tmp_path, source)), 0), 0)
    assert phone.page.locator(".pb-lit .pb-text:visible").count() == 7


SUMS = """
class Holder(Player):
    hand = Hand()
class Sums(Game[Holder]):
    def setup(self):
        self.players[0].hand.add(Card(name) for name in "12334")
        for n in range(15):
            self.log(f"Line {n} is so very long that a phone has to wrap it round." * (n % 3))
    def turn(self, player):
        a, b, c, twin, d = player.hand
        self.ask(player, "Which?", [(a, c), (a, b, c), (a, b, c, d), (a, b), (c, twin)])
"""


def test_a_hand_stays_still_while_cards_are_picked_and_either_of_two_equal_ones_will_do(
    phone, tmp_path
):
    phone.show(Match(load(write(tmp_path, SUMS)), 0), 0)
    hand, cards = phone.page.locator(".pb-mine .pb-hand"), phone.page.locator(".pb-mine .pb-card")
    tops = [hand.bounding_box()["y"]]
    for at in (0, 1, 3):
        assert "pb-lit" in cards.nth(at).get_attribute("class")
        cards.nth(at).tap()
        phone.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")
        tops.append(hand.bounding_box()["y"])
    assert max(tops) - min(tops) < 2
    phone.page.get_by_role("button", name="1 + 2 + 3", exact=True).tap()
    assert phone.answers() == [1]


def test_a_word_that_joins_the_parts_of_every_option_needs_no_tap(phone, tmp_path):
    swaps = '[(a, "for", b) for a in ("oak", "ash") for b in ("tin", "zinc")]'
    phone.show(Match(load(card_game(tmp_path, f'self.ask(player, "Swap?", {swaps})')), 0), 0)
    buttons = phone.page.locator(".pb-list button")
    buttons.last.tap()
    assert buttons.all_text_contents() == ["ash for tin", "ash for zinc"]
    phone.page.get_by_role("button", name="Back").tap()
    assert buttons.all_text_contents() == ["oak…", "ash…"]


def test_the_news_never_starts_in_the_middle_of_a_line(phone, tmp_path):
    phone.show(Match(load(write(tmp_path, SUMS)), 0), 0)
    news, cut = phone.page.locator(".pb-news ol"), set()
    halves = """(ol, top) => {
      ol.scrollTop = top;
      ol.dispatchEvent(new Event("scroll"));
      const held = ol.querySelector(".pb-held")?.offsetHeight ?? 0;
      const edge = ol.getBoundingClientRect().top + held;
      const halved = (box) => box.top < edge - 1 && box.bottom > edge + 1;
      return [...ol.children].filter((li) => halved(li.getBoundingClientRect()))
        .map((li) => getComputedStyle(li).visibility);
    }"""
    for top in range(16, 112, 16):
        cut.update(news.evaluate(halves, top))
    assert cut == {"hidden"}


@pytest.mark.parametrize("shape", ["hand", "road"])
def test_the_tables_own_numbers_stay_in_view_while_it_scrolls(phone, shape):
    asked(phone, shape)
    expect(phone.page.get_by_text("Moves left", exact=True)).to_be_in_viewport(ratio=0.99)


def test_a_sideways_phone_shows_the_whole_court(browser):
    stage = Stage(browser, 720, 390, has_touch=True, is_mobile=True)
    stage.page.evaluate("document.body.style.setProperty('--pb-chrome', '112px')")  # and the keys
    stage.show(Match(load("slam-pong"), 1), 0)
    court = stage.page.locator(".pb-scene svg")
    expect(court).to_be_in_viewport(ratio=0.999)
    assert court.bounding_box()["width"] > 330


def test_a_small_card_is_read_in_full_before_it_is_chosen(phone):
    match = asked(phone, "spells")
    card = phone.page.locator(".pb-mine .pb-card", has_text="Frost")
    assert card.inner_text().split() == ["Frost", "Cost", "2"]
    card.tap()
    assert phone.answers() == []
    assert "Cast Frost on every rival." in phone.page.inner_text(".pb-zoom")
    assert [f for f in faults(phone, match) if "px" in f] == []
    phone.show(match, 0)  # as when a rival comes back online
    phone.page.tap(".pb-zoom button")
    assert chosen(phone, match) == ["Frost"]


def test_a_card_that_is_being_read_is_put_down_when_the_question_changes(phone):
    asked(phone, "spells")
    phone.page.locator(".pb-mine .pb-card", has_text="Frost").tap()
    asked(phone, "hand")
    assert phone.page.locator(".pb-zoom, .pb-aimed").count() == 0


def test_a_card_that_was_put_down_is_read_again_and_not_chosen(phone):
    asked(phone, "spells")
    for _ in range(2):
        phone.page.locator(".pb-mine .pb-card", has_text="Frost").tap()
        phone.page.tap(".pb-zoom .pb-card")
        assert phone.answers() == [] and phone.page.locator(".pb-zoom").count() == 0


@pytest.mark.parametrize(("shape", "card"), [("hand", "Red 9"), ("race", "Frost")])
def test_one_tap_chooses_a_card_that_hides_nothing_or_one_in_a_race(phone, shape, card):
    match = asked(phone, shape)
    phone.page.get_by_role("button", name=card, exact=True).tap()
    assert chosen(phone, match) == [card]


def test_listed_choices_say_what_they_do_and_cost(phone):
    match = asked(phone, "spells")
    phone.page.tap("text=List choices")
    said = phone.page.locator(".pb-list button").all_inner_texts()
    phone.page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    assert faults(phone, match) == []
    assert "Heal Cast Heal on every rival. · Cost 3" in [" ".join(s.split()) for s in said]


def test_no_list_is_offered_when_every_choice_is_a_button_already(phone):
    asked(phone, "helps")
    assert phone.page.locator(".pb-buttons button").all_inner_texts() == ["Pass"]


def test_a_space_out_of_sight_is_brought_into_view_and_read_before_it_is_chosen(phone):
    match = asked(phone, "road")
    space = phone.page.get_by_role("button", name="Tollgate 40")
    expect(space).to_be_in_viewport(ratio=0.99)
    space.tap()
    assert phone.answers() == [] and "Pay 40 gold." in phone.page.inner_text(".pb-zoom")
    space.tap()
    assert chosen(phone, match) == ["Tollgate 40"]


def test_a_rival_is_folded_until_opened_or_until_their_cards_are_on_offer(phone):
    match = asked(phone, "hand")
    seat = phone.page.locator("[data-seat='3']")
    assert "Gold" in seat.inner_text() and "Fireball" not in seat.inner_text()
    phone.page.get_by_role("button", name="All that Dimitri has").tap()
    phone.show(match, 0)
    expect(seat.get_by_text("Fireball", exact=True)).to_be_in_viewport()
    phone.page.get_by_role("button", name="All that Dimitri has").tap()
    assert "Fireball" not in seat.inner_text()
    match = asked(phone, "theirs")
    expect(seat.get_by_text("Fireball", exact=True)).to_be_in_viewport()
    assert faults(phone, match) == []


@pytest.mark.parametrize(
    ("shape", "part"), [("words", ".pb-list"), ("helps", ".pb-helps"), ("hand", ".pb-common")]
)
def test_whatever_scrolls_says_so_until_its_end(phone, shape, part):
    match = asked(phone, shape)
    assert faults(phone, match) == []
    box = phone.page.locator(part).bounding_box()

    def cues_at(edge):
        cues = [cue.bounding_box() for cue in phone.page.locator(".pb-cue:visible span").all()]
        return sum(abs(cue["y"] + cue["height"] / 2 - edge) < 10 for cue in cues)

    assert (cues_at(box["y"]), cues_at(box["y"] + box["height"])) == (0, 1)
    phone.page.locator(part).evaluate("(part) => part.scrollTo(0, 1e6)")
    expect(phone.page.locator(".pb-above:visible")).to_have_count(1)
    assert (cues_at(box["y"]), cues_at(box["y"] + box["height"])) == (1, 0)


def test_the_log_opens_over_a_phones_table(phone):
    asked(phone, "hand")
    expect(phone.page.locator(".pb-log")).to_have_css("opacity", "0")
    phone.page.get_by_role("button", name="Log", exact=True).tap()
    expect(phone.page.locator(".pb-log")).to_have_css("opacity", "1")
    expect(phone.page.locator(".pb-log li").last).to_be_in_viewport()


def test_a_large_hand_is_sorted_and_each_card_still_gives_its_own_option(laptop):
    match = asked(laptop, "hand")
    held = [card.name for card in match.state.players[0].hand]
    ordered = ["Blue 1", "Blue 3", "Blue 12", "Green 1", "Red 2", "Red 2", "Red 9", "Red 10"]
    click_each = """(cards, frame) => cards.forEach((_, at) => {
      document.querySelectorAll("[data-pile='0:hand'] .pb-card")[at].click();
      table.show(frame);
    })"""
    cards = laptop.page.locator("[data-pile='0:hand'] .pb-card")
    for order in (ordered, held):
        assert cards.evaluate_all("(cards) => cards.map((card) => card.ariaLabel)") == order
        cards.evaluate_all(click_each, framed(match, 0))
        assert chosen(laptop, match) == order
        laptop.page.get_by_role("button", name="Sort the hand").click()


def test_no_other_hand_is_sorted():
    match = Match(load(CROWDED), 0)
    assert framed(match, 0)["html"].count("data-held") == len(match.state.players[0].hand)
    assert "data-held" not in framed(match, "all")["html"]


def width(stage, board):
    return stage.page.locator(f"{board} svg").bounding_box()["width"]


def labels(stage, board):
    return stage.page.locator(f"{board} text:visible").all_text_contents()


def test_buttons_zoom_a_board_and_its_words_appear_as_they_become_legible(phone):
    match = asked(phone, "road")
    whole = width(phone, ROAD)
    assert "Tollgate" not in " ".join(labels(phone, ROAD))
    for _ in range(3):
        phone.page.locator(ROAD).get_by_role("button", name="Zoom in").tap()
    phone.show(match, 0)
    assert width(phone, ROAD) == pytest.approx(whole * 1.6**3, abs=2)
    assert "Tollgate 40" in " ".join(labels(phone, ROAD))
    assert faults(phone, match) == []
    phone.page.locator(ROAD).get_by_role("button", name="Show the whole board").tap()
    assert width(phone, ROAD) == whole


def test_a_pinch_zooms_and_a_finger_pans_and_neither_chooses(phone):
    asked(phone, "cells")
    whole, view = width(phone, FIELD), phone.page.locator(f"{FIELD} .pb-window")
    box, tools = view.bounding_box(), phone.page.context.new_cdp_session(phone.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(*moments):
        for at, offsets in enumerate([*moments, ()]):
            kind = "touchEnd" if not offsets else "touchMove" if at else "touchStart"
            points = [{"x": x + dx, "y": y, "id": n} for n, dx in enumerate(offsets)]
            tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch((-30, 30), (-60, 60), (-90, 90))
    phone.page.wait_for_function(
        "(least) => document.querySelector('.pb-zoomed svg')?.clientWidth > least", arg=whole * 2.9
    )
    assert phone.page.evaluate("visualViewport.scale") == 1
    left = view.evaluate("(view) => view.scrollLeft")
    touch((60,), (20,), (-20,), (-60,))
    phone.page.wait_for_function(
        "(left) => document.querySelector('.pb-zoomed .pb-window').scrollLeft > left", arg=left + 50
    )
    assert phone.page.locator(".pb-aimed").count() == 0


def test_the_wheel_zooms_only_with_ctrl_and_a_drag_pans_without_choosing(laptop):
    match, page = asked(laptop, "cells"), laptop.page
    cell, whole = page.get_by_role("button", name="F6", exact=True), width(laptop, FIELD)

    def centre():
        box = cell.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    x, y = centre()
    page.mouse.move(x, y)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    expect(page.locator(".pb-zoomed")).to_have_count(1)
    page.keyboard.up("Control")
    assert width(laptop, FIELD) > whole * 1.3 and centre() == pytest.approx((x, y), abs=2)
    zoomed = width(laptop, FIELD)
    cell.dispatch_event("wheel", {"deltaY": -100, "bubbles": True})
    assert width(laptop, FIELD) == zoomed
    page.mouse.down()
    page.mouse.move(x - 30, y - 20, steps=2)
    page.mouse.up()
    assert centre() == pytest.approx((x - 30, y - 20), abs=2) and laptop.answers() == []
    page.mouse.click(*centre())
    assert chosen(laptop, match) == ["F6"]


def test_a_zoomed_board_pans_to_a_choice_that_is_out_of_sight(phone):
    asked(phone, "cells")
    for _ in range(3):
        phone.page.locator(FIELD).get_by_role("button", name="Zoom in").tap()
    corner = phone.page.get_by_role("button", name="L12", exact=True)
    expect(corner).not_to_be_in_viewport()
    asked(phone, "corner")
    expect(corner).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("game", "room"), [("pig", True), ("tic-tac-toe", False)])
def test_the_blurb_shows_until_all_have_had_a_turn_and_its_room_is_needed(phone, game, room):
    match = Match(load(game, players=2), 1)
    blurb = phone.page.get_by_text(match.variant.rules.blurb)
    for seat in (0, 1):
        phone.show(match, seat)
        assert blurb.is_visible()
        match.answer(seat, 1)
    phone.show(match, 0)
    assert blurb.is_visible() == room
    phone.page.get_by_role("button", name="Log").tap()
    expect(blurb).to_be_in_viewport(ratio=0.99)


def test_the_news_grows_into_spare_room_and_leaves_housekeeping_for_a_tap(phone):
    phone.show(Match(load(SIEGE), 1, [0], NAMES[:2]), 0)
    lines = phone.page.locator(".pb-news li:visible")
    assert "The deck is shuffled." not in lines.all_text_contents()
    phone.page.locator(".pb-more").tap()
    assert "The deck is shuffled." in lines.all_text_contents()

    match = Match(load("pig", players=2), 1, [1, 1])
    match.extend([1])
    phone.show(match, 0, fresh=True)
    assert (
        phone.page.locator(".pb-news ol").evaluate("(ol) => getComputedStyle(ol).maxHeight")
        == "160px"
    )


def test_the_latest_dice_and_my_pawn_are_in_view_on_a_table_that_scrolls(phone):
    phone.show(Match(load(SIEGE), 1, [0], NAMES[:2]), 0)
    assert phone.page.locator(".pb-common").evaluate("(box) => box.scrollTop") > 0
    expect(phone.page.locator(".pb-tray .pb-die")).to_be_in_viewport(ratio=0.99)
    expect(phone.page.locator('[data-piece="0 square"]')).to_be_in_viewport(ratio=0.99)


def test_a_scale_says_what_happens_at_its_ends(phone):
    phone.show(Match(load(SIEGE), 1), 0)
    ends = phone.page.locator(".pb-ends > *")
    assert ends.all_text_contents() == ["Famine The town falls.", "Relief The <army> leaves."]
    assert ends.first.is_visible() and ends.last.is_visible()


def test_players_are_buttons_too_and_picking_nothing_is_called_none(phone):
    match = Match(load(SIEGE), 1, names=NAMES[:2])
    phone.show(match, 0)
    phone.page.locator(".pb-list").get_by_role("button", name="Benjamin").tap()
    assert chosen(phone, match) == ["Benjamin"]
    for expected in (["flour", "salt", "none"], ["salt", "done"]):
        match.answer(0, 0)
        phone.show(match, 0)
        assert phone.page.locator(".pb-list button").all_text_contents() == expected


@pytest.mark.parametrize(
    ("shape", "hint"),
    [
        ("spells", "Tap a card to read or pick it"),
        ("hand", "Pick a glowing card"),
        ("edges", "Tap a line, and again to pick it"),
    ],
)
def test_the_hint_says_when_a_tap_only_reads(phone, shape, hint):
    asked(phone, shape)
    assert phone.page.inner_text(".pb-hint") == hint


def test_at_the_end_the_winners_cards_are_unfolded(phone):
    match = asked(phone, "end")
    assert match.result.winners == (1,)
    spells = phone.page.locator(".pb-rivals [data-pile$=spells] .pb-card:visible")
    assert spells.count() == len(match.state.players[1].spells)
    phone.page.locator(".pb-winner .pb-unfold").tap()
    expect(spells).to_have_count(0)
