"""Reading games from a spreadsheet. Pure: no Django, no storage and no words for the user.

bytes → `grids` → `headings` → `columns` → `lines` → `games`, joined by `reading`.
The libraries are imported where they are called, since a phone fetches them only for the page that reads a sheet.
"""

FROM_A_SHEET = "sheet-"  # how the id of such a game begins
