"""In a browser: nothing is lost or shown to the wrong person, while seats and rules change."""

import re

from playwright.sync_api import expect
from support.pages import PHONE, link, press, take_turns
from support.serving import play, until
from support.workshop import save

FACES = ".pb-seat [data-face]"


def ended(server, *names):
    made = server.create("pig", *names)
    server.join(made, made["tokens"][0]).do("end")
    return made


def reviews_of(server, match):
    return [each for each in server.as_host("reviews").json()["reviews"] if each["match"] == match]


def write(page, **answers):
    for name, text in answers.items():
        page.locator(f"textarea[name={name}]").fill(text)


def send(page):
    press(page, "Send review")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_review_is_changed_on_a_second_device_and_nothing_is_erased(server, open_page):
    made = ended(server, "Ada", "Bo")
    laptop, phone = (open_page(link(server, made, made["tokens"][1]), *s) for s in ((), PHONE))
    press(laptop, "Write your review")
    write(laptop, challenge="Stopping", surprise="A one")
    laptop.reload()  # a draft survives
    press(laptop, "Write your review")
    send(laptop)
    press(laptop, "Change your review")
    write(laptop, why="Quick")

    press(phone, "Change your review")
    expect(phone.locator("textarea[name=challenge]")).to_have_value("Stopping")
    write(phone, surprise="", changes="Two dice")
    send(phone)
    send(laptop)  # from a form that has not heard of the phone's changes
    (review,) = reviews_of(server, made["match"])
    wanted = {"challenge": "Stopping", "surprise": "", "changes": "Two dice", "why": "Quick"}
    assert review == review | wanted


def test_a_shared_screen_never_shows_a_review_again(server, open_page):
    made = ended(server, "Ada", "Bo")
    page = open_page(link(server, made))
    press(page, "Write Ada\u2019s review")
    write(page, challenge="Bo cheats")
    press(page, "Close")
    expect(page.locator("dialog .error")).to_contain_text("not been sent")
    send(page)
    press(page, "Change Ada\u2019s review")
    expect(page.locator("dialog")).to_contain_text("earlier answers are hidden")
    expect(page.locator("textarea[name=challenge]")).to_have_value("")
    assert "cheats" not in page.evaluate("JSON.stringify(localStorage)")
    write(page, why="Even so")
    send(page)
    (review,) = reviews_of(server, made["match"])
    assert (review["challenge"], review["why"]) == ("Bo cheats", "Even so")

    # Bo could have carried her seat off to a screen of his own.
    alone = server.join(made, made["tokens"][1])
    alone.do("review", seat=0, review={"again": 3})
    assert alone.do("own-review", seat=0)["review"] is None


def test_a_paper_review_is_corrected_under_its_own_rules_and_can_be_deleted(
    server, workshop, open_page
):
    page = open_page(f"{server.url}/reviews#host={server.token}", *PHONE)
    press(page, "Add from paper")
    page.locator("dialog select").first.select_option("count")
    page.get_by_label("Minutes played").fill("25")
    write(page, impression="Brsik", why="Short")
    press(page, "Save review")
    card = page.locator("article", has_text="on paper")
    expect(card).to_contain_text(re.compile("25 min.*Brsik"))
    (before,) = reviews_of(server, None)
    save(workshop, points=2)
    press(page, "Correct")
    write(page, impression="Brisk")
    press(page, "Save review")
    expect(card).to_contain_text("Brisk")
    assert reviews_of(server, None) == [before | {"impression": "Brisk"}]

    press(page, "Correct")
    page.locator("dialog select").first.select_option("pig")
    press(page, "Save review")
    expect(page.locator("dialog")).to_have_count(0)
    assert [(each["game"], each["why"]) for each in reviews_of(server, None)] == [("pig", "Short")]
    card.get_by_role("button", name="Delete\u2026").click()
    press(page, "Delete it")
    expect(card).to_have_count(0)


def seat_link(page, name):
    press(page, "Menu")
    press(page, f"Move {name} to another device")
    field = page.get_by_label("Open this on the other device")
    expect(field).to_have_value(re.compile("#"))
    return field.input_value()


def test_a_seat_that_moves_leaves_nothing_on_the_old_screen(server, open_page):
    made = server.create("bluff", "Ada", "Bo")
    old = open_page(link(server, made, *made["tokens"][1:]))
    press(old, "I am Ada")
    expect(old.locator(FACES)).to_have_count(4)
    phone = open_page(seat_link(old, "Ada"), *PHONE)
    expect(phone.locator(FACES)).to_have_count(4)
    expect(old.locator("#notices")).to_contain_text("Ada\u2019s seat is now on another device")
    expect(old.locator("#cover")).to_contain_text("Pass the screen to Bo")
    assert old.locator(f"{FACES}, dialog").count() == 0
    press(old, "I am Bo")
    take_turns(server, made, [phone, old], 3)
    former = server.join(made, made["tokens"][1]).sync()
    assert (former.room["mine"], former.frame["seat"]) == ([], None)


def test_a_shared_screen_closes_the_last_hand_while_a_bot_moves(server, open_page):
    made = server.create("bluff", "Ada", "Bo", "Cy")
    page = open_page(link(server, made, *made["tokens"][1::2]))  # Bo is as slow as a test wants
    press(page, "I am Ada")
    expect(page.locator(FACES)).to_have_count(4)
    take_turns(server, made, [page], 2)
    expect(page.locator(".pb-ask")).to_contain_text("Waiting for Bo")
    assert page.locator(FACES).count() == 0


def test_a_double_click_on_start_makes_one_match(server, open_page):
    page = open_page(server.url)
    press(page, "Play Stroll")
    page.route("**/match/*", lambda route: route.fulfill(status=204))  # the next page is slow
    page.evaluate("""() => {
      const get = fetch;
      window.posts = 0;
      window.fetch = (url, how) => ((posts += how.method === "POST"), get(url, how));
    }""")
    with page.expect_response("**/match/*"):
        press(page, "Start")
    again = "form => (form.querySelector('.main').click(), form.requestSubmit(), posts)"
    assert page.locator("form").evaluate(again) == 1


def test_the_waiting_room_lets_people_rename_leave_and_cancel(server, open_page):
    made = server.create("pig", "Ada", None, None, None)
    ada, bo = open_page(link(server, made)), open_page(link(server, made, made["invite"]), *PHONE)
    bo.get_by_label("Your name").fill("Bp")
    bo.get_by_role("button", name="Sit here").first.click()
    press(bo, "Rename")
    bo.get_by_label("Name", exact=True).fill("ada")
    bo.keyboard.press("Enter")
    expect(bo.locator("dialog .error")).to_contain_text("already called ada")
    bo.get_by_label("Name", exact=True).fill("Bo")
    bo.keyboard.press("Enter")
    seats = ada.locator(".seats li")
    expect(seats.nth(1)).to_contain_text("Bo here")
    press(bo, "Leave")
    expect(seats.nth(1)).to_contain_text("Free")
    ada.get_by_role("button", name="Seat a bot").first.click()
    press(ada, "Free the seat")
    expect(bo.get_by_role("button", name="Sit here")).to_have_count(3)
    press(ada, "Cancel the match\u2026")
    press(ada, "Cancel the match")
    for page in (ada, bo):
        expect(page.locator("#panel")).to_contain_text("cancelled before it began")
    assert server.stored(made)[0] is None


def test_a_late_friend_is_told_so_and_gets_the_seat_back_from_the_bot(server, open_page):
    made = server.create("bluff", "Ada", None, "bot:random")
    ada = server.join(made, *made["tokens"])
    ada.do("bot", seat=1)
    bo, cy = (open_page(link(server, made, made["invite"]), *PHONE) for _ in range(2))
    press(bo, "Play in place of Bot 2")
    bo.get_by_label("Name").fill("Bo")
    press(bo, "Sit down")
    expect(bo.locator(".pb-mine header")).to_contain_text("Bo")
    expect(bo.locator(FACES)).to_have_count(4)
    expect(cy.locator("#notices")).to_contain_text("every seat is taken, so you are watching")
    ada.do("offer")
    expect(cy.locator("#notices button")).to_have_text("Play in place of Bot")
    play([ada], moves=2)
    expect(bo.locator(".pb-ask")).to_contain_text("Is it really")
    assert cy.locator(FACES).count() == 0


def test_an_old_match_keeps_its_rulebook_and_says_how_new_rules_differ(server, workshop, open_page):
    made = server.create("count", "Ada", "Bo")
    play(clients := server.seat_all(made), moves=2)
    clients[0].do("end")
    save(workshop, points=3, book="Second edition.")
    page = open_page(link(server, made), *PHONE)
    expect(page.locator("#notices")).to_contain_text("rules have changed")
    press(page, "Rules")
    expect(page.locator(".book p")).to_have_text("First edition.")
    press(page, "Close")

    press(page, "Step through")
    expect(page.locator("output")).to_have_text("Step 1 of 3")
    page.get_by_label("Step", exact=True).fill("2")
    expect(page.locator(".pb-story h2")).to_contain_text("turn 3")
    press(page, "Take over")
    page.get_by_label("Use the newest rules").check()
    press(page, "Start")
    expect(page.locator(".differences li")).to_have_text(
        ["Ada's score: 15, not 5.", "Bo's score: 15, not 5."]
    )
    press(page, "Start")
    expect(page.locator(".pb-mine")).to_contain_text("15")
    press(page, "Rules")
    expect(page.locator(".book p")).to_have_text("Second edition.")


def test_a_mistake_in_a_card_list_is_named_by_its_row_when_it_is_saved(server, workshop, open_page):
    save(workshop, copies="tow")
    until(lambda: "row 3: 'tow'" in server.said)
    page = open_page(f"{server.url}/#host={server.token}")
    box = page.locator("[data-game=count]")
    expect(box).to_contain_text("count/cards.csv, row 3: 'tow' under 'quantity'")
    assert box.get_by_role("button").count() == 0

    # This one lays out well, and fails at the first move.
    save(workshop, worth="fiev")
    until(lambda: "Row 3: 'fiev'" in server.said)
    page.reload()
    expect(box).to_contain_text(re.compile("line 10: TypeError.*Row 3: 'fiev'", re.DOTALL))
    for_guests = server.http.get("/api/games?named=true").json()["games"][-1]
    assert for_guests["warning"] == "A trial game failed, so a match may too."
    page.get_by_text("The library").click()
    expect(page.locator("details .game").first).to_be_visible()
