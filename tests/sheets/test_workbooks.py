import datetime
import zipfile
from functools import partial

import openpyxl
import pytest
from odf import opendocument, table, text
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from PIL import Image
from support.books import save_book

from playbench.engine.errors import InputError
from playbench.sheets.reader import read_list

LIST = [["Name", "Weight", "Rare", "Qty"], ["Wolf", 1.125, True, 2], [7, 3, False, 6]]
CARDS = [("Wolf", 2, {"weight": 1.125, "rare": True}), ("7", 6, {"weight": 3.0, "rare": False})]


@pytest.fixture
def save(tmp_path):
    return partial(save_book, tmp_path / "cards.xlsx")


def cards(path, **choices):
    return [(row.name, row.quantity, row.fields) for row in read_list(path, **choices).rows]


def test_xlsx_whatever_it_is_called(save):
    path = save(Cards=LIST)
    assert cards(path) == cards(path.rename(path.with_suffix(".csv"))) == CARDS


def test_ods(tmp_path):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Cards")
    for values in LIST:
        sheet.addElement(row := table.TableRow())
        for value in values:
            stored = {"valuetype": "float", "value": value}
            cell = table.TableCell(
                **stored if type(value) in (int, float) else {"valuetype": "string"}
            )
            cell.addElement(text.P(text=str(value)))
            row.addElement(cell)
    # LibreOffice pads a sheet out to its last row.
    sheet.addElement(row := table.TableRow(numberrowsrepeated=1_048_000))
    row.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "cards.ods")
    assert cards(tmp_path / "cards.ods") == CARDS


def ods(folder, *rows):
    with zipfile.ZipFile(folder / "cards.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        cells = "".join(rows)
        file.writestr("content.xml", f'<a><table:table table:name="A">{cells}</table:table></a>')
    return folder / "cards.ods"


def row(*cells, repeated=1):
    start = f'<table:table-row table:number-rows-repeated="{repeated}">'
    return f"{start}{''.join(cells)}</table:table-row>"


def cell(text, facts=""):
    start = f'<table:table-cell office:value-type="string" {facts}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def test_an_ods_has_the_same_safeguards(tmp_path):
    top = row(cell("Name"), cell("Suit"))
    merged = row(cell("Ace"), cell("Cups", 'table:number-rows-spanned="2"'))
    path = ods(tmp_path, top, merged, row(cell("Two"), "<table:covered-table-cell/>"))
    assert cards(path) == [("Ace", 1, {"suit": "Cups"}), ("Two", 1, {"suit": "Cups"})]

    failed = cell("#REF!", 'office:string-value="" calcext:value-type="error"')
    with pytest.raises(InputError, match=r"row 2: .*#REF!"):
        read_list(ods(tmp_path, top, row(cell("Ace"), failed)))
    with pytest.raises(InputError, match="at most 50,000 rows"):
        read_list(ods(tmp_path, top, row(repeated=1_000_000), row(cell("stray"))))
    with pytest.raises(InputError, match="cannot be opened"):
        read_list(ods(tmp_path, top, "<table:table-row>"))


def test_the_sheet_with_cards_is_found_and_others_are_named(save):
    path = save(Notes=[["Ideas"], ["More wolves"]], Cards=LIST, Events=[["name"], ["Rain"]])
    assert cards(path) == CARDS
    assert "'Cards' and not 'Notes', 'Events'" in read_list(path).notices[0]
    assert cards(path, sheet="events") == cards(path, sheet="3") == [("Rain", 1, {})]
    with pytest.raises(InputError, match="Choose from: Notes, Cards, Events"):
        read_list(path, sheet="Spells")


def test_a_merged_cell_belongs_to_each_of_its_rows(save):
    rows = [["Suit", "Name"], ["Cups", "Ace"], [None, "Two"], [None, "Joker"]]
    path = save(lambda book: book["Cards"].merge_cells("A2:A3"), Cards=rows)
    assert [fields["suit"] for _, _, fields in cards(path)] == ["Cups", "Cups", None]


def test_merged_headings_and_a_card_on_two_rows(save):
    def merge(book):
        for cells in ("A1:A2", "B1:C1", "D1:D2", "A3:A4", "D3:D4"):
            book["Cards"].merge_cells(cells)

    top = [["Name", "Text", None, "Qty"], [None, "Day", "Night"]]
    path = save(merge, Cards=[*top, ["Wolf", "Sleep", "Howl", 2], [None, None, "Bite"]])
    assert cards(path) == [("Wolf", 2, {"day": "Sleep", "night": "Howl\nBite"})]


def test_rows_that_look_cut_are_pointed_out(save):
    def fade(book):
        book["Cards"].row_dimensions[2].hidden = True
        book["Cards"]["A1"].font = openpyxl.styles.Font(bold=True, strike=False)
        book["Cards"]["A3"].font = openpyxl.styles.Font(strike=True)

    warnings = read_list(save(fade, Cards=[*LIST, ["Dog", 1, True, 1]])).warnings
    assert [warning.split(" To leave")[0] for warning in warnings] == [
        "Row 2: 'Wolf' is hidden, and still counts as a card.",
        "Row 3: '7' is struck through, and still counts as a card.",
    ]


@pytest.mark.parametrize(("cell", "says"), [("#DIV/0!", "#DIV/0!"), ("=1+1", "without its result")])
def test_a_failed_formula_is_not_an_empty_cell(save, cell, says):
    with pytest.raises(InputError, match=f"sheet 'A & B', row 4: .*{says}"):
        read_list(save(**{"A & B": [*LIST, ["Dog", 1, True, cell]]}))


def test_a_cell_turned_into_a_date_is_pointed_out(save):
    path = save(Cards=[["Name", "Players"], ["Wolf", datetime.date(2024, 2, 4)]])
    assert "is a date" in read_list(path).notices[0]


def test_a_stray_far_cell_is_refused_before_the_sheet_is_filled(save):
    path = save(lambda book: book["Cards"].cell(1_048_576, 16_384, "x"), Cards=LIST)
    with pytest.raises(InputError, match="at most 50,000 rows"):
        read_list(path)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.25, "0%", "25%"),
        (1, "+0;-0;0", "+1"),
        (10 / 3, "0.0", "3.3"),
        (2.5, "0", "3"),
        (2, '"$"#,##0', "$2"),
        (1.5, "#,##0.00\\ [$€-407]", "1.50 €"),
        (7, "000", "007"),
        (1.75, "# ?/?", "1 3/4"),
        (3, '0" VP"', "3 VP"),
        (0, "0;;", ""),
        (10 / 3, "General", "3.333333333"),
        (4, "@", "4"),
    ],
)
def test_people_get_what_the_sheet_shows_and_rules_get_the_value(save, value, code, shown):
    def change(book):
        book["Cards"]["B2"].number_format = code

    (card,) = read_list(save(change, Cards=[["Name", "Worth"], ["Wolf", value]])).rows
    assert (card.written["worth"], card.fields["worth"]) == (shown, pytest.approx(value))


def test_styled_words_are_shown_and_struck_ones_are_pointed_out(save):
    bold, struck = InlineFont(b=True), InlineFont(strike=True)
    words = CellRichText(TextBlock(bold, "Now:"), " bite", TextBlock(struck, " twice"), ".")
    found = read_list(save(Cards=[["Name", "Text", "Notes"], ["Wolf", words, words]]))
    assert found.rows[0].written["text"] == "<b>Now:</b> bite<s> twice</s>."
    assert type(text := found.rows[0].fields["text"]) is str and text == "Now: bite twice."
    assert [warning[:32] for warning in found.warnings] == ["Row 2: 'twice' is struck through"]


def test_an_ods_shows_its_cells_too(tmp_path):
    style = (
        '<style:style style:name="T1"><style:text-properties '
        'style:text-line-through-type="single"/></style:style>'
    )
    columns = '<table:table-column table:number-columns-repeated="3"/>'
    columns += '<table:table-column table:visibility="collapse"/>'
    share = (
        '<table:table-cell office:value-type="percentage" office:value="0.25">'
        "<office:annotation><text:p>why?</text:p></office:annotation><text:p>25 %</text:p>"
        "</table:table-cell>"
    )
    words = cell('Bite<text:span text:style-name="T1"> twice</text:span>')
    top = row(*map(cell, ("Name", "Luck", "Text", "Sum")))
    found = read_list(
        ods(tmp_path, style, columns, top, row(cell("Wolf"), share, words, cell("a")))
    )
    assert found.rows[0].written == {"luck": "25 %", "text": "Bite<s> twice</s>", "sum": "a"}
    assert (found.rows[0].fields["luck"], found.roles) == (0.25, {"sum": "private"})
    assert "'twice' is struck through" in found.warnings[0]


def test_hidden_columns_stay_off_the_cards_and_pictures_are_pointed_out(save, tmp_path):
    def change(book):
        Image.new("RGB", (9, 9)).save(tmp_path / "wolf.png")
        book["Cards"].add_image(openpyxl.drawing.image.Image(tmp_path / "wolf.png"), "E2")
        book["Cards"].column_dimensions["B"].hidden = True

    found = read_list(save(change, Cards=LIST))
    assert found.roles == {"weight": "private"}
    assert [warning[:24] for warning in found.warnings] == ["The pictures that lie in"]


@pytest.mark.parametrize(("inside", "says"), [("word/a.xml", "Word"), ("a.csv", "zip archive")])
def test_another_kind_of_archive_is_named(tmp_path, inside, says):
    with zipfile.ZipFile(tmp_path / "cards.xlsx", "w") as file:
        file.writestr(inside, "")
    with pytest.raises(InputError, match=says):
        read_list(tmp_path / "cards.xlsx")
