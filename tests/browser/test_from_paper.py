"""A company that begins with its spreadsheet, and goes on keeping some evenings on paper."""

from playwright.sync_api import expect

SHEET = "Date;Pool;Anna;Boris;Vera\n03/04/2019;20;40;-15;-25\n05/04/2019;20;-120;73;47\n06/04/2019;20;5;x;5\n"


def test_a_sheet_a_result_and_a_paper_bullet_come_into_one_company(phone, server):
    phone.goto("/settings/")
    phone.get_by_role("link", name="Bring in a spreadsheet").tap()
    phone.get_by_label("A file").set_input_files(
        {"name": "Fridays.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    phone.get_by_role("button", name="Read it").tap()
    phone.get_by_label("The day").tap()
    expect(phone.locator("#would-be b")).to_have_text(["+58", "+22", "−80"])
    phone.reload()
    phone.get_by_role("button", name="Import the rest").tap()
    expect(phone.locator(".company-name")).to_have_text("Fridays")
    company = phone.url

    phone.get_by_role("link", name="Write down a result").tap()
    for name in ("Vera", "Anna", "Boris"):
        phone.locator(".people").get_by_text(name).tap()
    phone.get_by_label("Player 1: result").fill("100")
    phone.get_by_label("Player 2: result").fill("30")
    phone.locator("[data-field=total_2] .sign").tap()
    phone.reload()
    expect(phone.get_by_label("Player 3: result")).to_have_attribute("placeholder", "−70")
    phone.get_by_role("button", name="Save the result").tap()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Vera")

    phone.goto(f"{company}result/preference/")
    phone.get_by_role("link", name="Settle a paper bullet").tap()
    for name in ("Boris", "Vera", "Anna"):
        phone.locator(".people").get_by_text(name).tap()
    phone.locator("[name=whists_1_2]").fill("30")
    phone.get_by_label("Stake").fill("2")
    phone.get_by_role("button", name="Settle", exact=True).tap()
    phone.get_by_role("button", name="Save to the group: Fridays").tap()
    phone.wait_for_url("**/result/")
    phone.goto(f"{company}debts/")
    expect(phone.locator(".debts b")).to_have_text("60")
    phone.get_by_role("button", name="All settled").tap()
    phone.get_by_role("button", name="Undo all").tap()
    expect(phone.locator(".debts b")).to_have_text("60")
