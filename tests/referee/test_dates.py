from datetime import datetime

import pytest

from referee.dates import read_time
from referee.reasons import Invalid


@pytest.mark.parametrize(
    "typed",
    [
        "3 Apr 2026",
        "April 3rd, 2026",
        "03-APR-2026",
        "3rd of April 2026",
        "3 апреля 2026 г.",
        "3 апр. 2026",
        "3.4.2026",
    ],
)
def test_a_date_with_one_reading_is_read(typed):
    assert read_time(typed) == datetime(2026, 4, 3)
    assert read_time(f"{typed}, 19:30") == datetime(2026, 4, 3, 19, 30)


@pytest.mark.parametrize(("typed", "day"), [("13/04/2026", 13), ("4/13/2026", 13), ("04-04-2026", 4)])
def test_day_and_month_may_stand_either_way_round_where_that_cannot_mislead(typed, day):
    assert read_time(typed) == datetime(2026, 4, day)


@pytest.mark.parametrize("typed", ["03/04/2026", "3 Apr 26", "31 Apr 2026", "3 Ma 2026", "3 Mayo 2026", "3 Apr 20261"])
def test_any_other_date_is_refused(typed):
    with pytest.raises(Invalid):
        read_time(typed)
