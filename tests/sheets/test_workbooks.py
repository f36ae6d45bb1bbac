import datetime
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from playbench.engine.errors import InputError
from playbench.sheets.reader import read_list

LIST = [["Name", "Weight", "Rare", "Qty"], ["Wolf", 1.125, True, 2], [7, 3, False, 6]]
CARDS = [("Wolf", 2, {"weight": 1.125, "rare": True}), ("7", 6, {"weight": 3.0, "rare": False})]


@pytest.fixture
def save(tmp_path):
    def save(change=lambda book: None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(tmp_path / "cards.xlsx")
        return tmp_path / "cards.xlsx"

    return save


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
