import pytest

from referee import read_record, replay
from tests.cases import cases


def assert_matches(found, expected, tolerance):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(found.get(key, {} if isinstance(value, dict) else 0), value, tolerance)
    elif isinstance(expected, bool | str | list):
        assert found == expected
    else:
        assert found == pytest.approx(expected, abs=tolerance)


FILES = (
    "preference-scores",
    "preference-rules",
    "hearts-bleaktrick-rules",
    "rulings",
    "code-examples",
    "code-and-variants",
    "skachki",
)


@pytest.mark.parametrize("case", cases(*FILES))
def test_outside_case_scores_as_published(case):
    assert_matches(replay(read_record(case["record"])).summary(), case["expect"], case["tolerance"])
