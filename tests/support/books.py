"""Workbooks written inside a test."""

import openpyxl


def save_book(path, change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(path)
    return path


WEATHER = [["Name", "Qty", "Text"], ["Gale", 2, "Drift."], ["Lull", 1, "Rest."]]
HARBOUR = [["Name", "Qty", "Text"], ["Toll", 2, "Pay."], ["Lull", 1, "Rest."]]
