"""A spreadsheet on a phone by itself, whose libraries are fetched when first needed."""

from datetime import date

from playwright.sync_api import expect

from tests.spreadsheets.reading import workbook


def read(page, name, raw):
    page.goto("spreadsheet/")
    page.get_by_label("A file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": raw})
    page.get_by_role("button", name="Read it").tap()


def test_the_first_sheet_needs_the_host_and_later_ones_do_not(used_handset, its_host):
    handset, host = used_handset, its_host
    text = "Дата;Лёва;Вера\n14 марта 2019;5;-5\n".encode("cp1251")
    read(handset.page, "Пятницы.csv", text)
    expect(handset.page.get_by_role("alert")).to_contain_text("needs a 1 MB download", timeout=30_000)
    with host.serving():
        read(handset.page, "Пятницы.csv", text)
        expect(handset.page.locator("#would-be")).to_contain_text("Лёва", timeout=30_000)

    page = handset.restart()
    handset.wake()
    read(page, "Fridays.xlsx", workbook(Games=[["Date", "Anna", "Boris"], [date(2019, 3, 14), 7, -7]]))
    page.get_by_role("button", name="Import", exact=True).tap(timeout=30_000)
    expect(page.locator(".company-name")).to_have_text("Fridays", timeout=30_000)
