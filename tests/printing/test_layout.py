"""Sizes and positions, measured from the PDF."""

import pytest
from PIL import ImageStat
from support.cli import run

INCHES = {
    "poker": (2.5, 3.5),
    "bridge": (2.25, 3.5),
    "mini": (1.75, 2.5),
    "square": (2.5, 2.5),
    "tarot": (2.75, 4.75),
    "3x5in": (3, 5),
}


@pytest.mark.parametrize("bleed", [0, 3])
@pytest.mark.parametrize(("paper", "page"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize("size", INCHES)
def test_cards_are_true_size_and_within_a_printers_reach(printed, deck, size, paper, page, bleed):
    pdf = printed(deck("name,qty\nWolf,5"), "--size", size, "--paper", paper, "--bleed", bleed)
    assert pdf.size() == pytest.approx(page, abs=0.01)
    width, height = (side * 25.4 for side in INCHES[size])
    assert sorted(pdf.first_card()[2:]) == pytest.approx([width, height], abs=0.02)
    painted = pytest.approx([width + 2 * bleed, height + 2 * bleed], abs=0.02)
    cards = [s for s in pdf.shapes() if sorted([s[2] - s[0], s[3] - s[1]]) == painted]
    assert cards
    assert all(min(s) >= 5 and s[2] <= page[0] - 5 and s[3] <= page[1] - 5 for s in cards)
    assert pdf.text().count("Wolf") == 10  # in the corner and in the middle
    assert pdf.json["warnings"] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nine_poker_cards_fill_a_page(printed, deck, paper):
    assert len(printed(deck("name,qty\nWolf,18"), "--paper", paper).pdf) == 2


@pytest.mark.parametrize("bleed", [0, 3])  # with bleed, cards lie on their side
@pytest.mark.parametrize("backs", ["duplex", "fold"])
def test_each_back_lies_behind_its_front_and_the_same_way_up(printed, deck, tmp_path, backs, bleed):
    (tmp_path / "card.typ").write_text(
        "#let front(card) = place(top + center, dy: 9mm, card.name)\n#let back = front"
    )
    pdf = printed(deck("name,back\nAHA,OHO\nHAH,HOH"), "--backs", backs, "--bleed", bleed)
    for front, back in (("AHA", "OHO"), ("HAH", "HOH")):
        x, y = pdf.where(front)
        assert pdf.where(back, int(backs == "duplex")) == pytest.approx((210 - x, y), abs=0.3)


def test_the_offset_moves_only_the_backs(printed, deck):
    plain, moved = (printed(deck("name,back\nA,Moon"), "--offset", by) for by in ("0,0", "1.5,-2"))
    x, y = plain.where("Moon", 1)
    assert moved.where("Moon", 1) == pytest.approx((x + 1.5, y - 2), abs=0.01)
    assert moved.first_card() == plain.first_card()


def test_low_ink_uses_less_than_half(printed, deck):
    def ink(*flags):
        page = printed(deck("name,text,qty\nWolf,Bite.,9"), *flags).image()
        return 255 - ImageStat.Stat(page.convert("L")).mean[0]

    assert ink("--low-ink") < ink() / 2


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--size", "pokr"], "Did you mean 'poker'"),
        (["--size", "5x5"], "25 to 280"),
        (["--size", "250x250"], "does not fit"),
        (["--paper", "a9"], "a4, letter"),
        (["--bleed", "nan"], "0 to 6"),
        (["--offset", "left"], "--offset 1,-0.5"),
        (["--offset", "1,1", "--backs", "fold"], "--backs duplex"),
        (["--backs", "both"], "none, duplex, fold"),
        (["--only", "boards"], "no boards"),
        (["--only", "dice"], "no part 'dice'"),
        (["--out", "deck.csv"], "ending in .pdf"),
        (["--players", "3"], "is a card list"),
        (["--template", "missing.typ"], "missing.typ"),
    ],
)
def test_bad_flags_are_explained_and_write_nothing(deck, tmp_path, flags, says):
    ran = run("print", deck("name\nWolf"), *flags)
    assert ran.code == 2 and says in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["deck.csv"]


def test_too_many_cards_are_refused(deck):
    assert "at most 5,000" in run("print", deck("name,qty\nWolf,5001")).err
