from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkmoot import InputError
from folkmoot.memory.times import moment, span_in

NOW = datetime(2025, 3, 10, 12)


@pytest.mark.parametrize(
    "text",
    [
        "1:47 pm on 18 May, 2023",
        "2023-05-18T13:47",
        "May 18th, 2023 at 1:47 PM",
        "18/05/2023 13:47",
        "5/18/23 1:47pm",
        "Thu, 18 May 2023 13:47",
        "18.05.2023 13:47",
    ],
)
def test_times_as_people_write_them(text):
    assert moment(text) == datetime(2023, 5, 18, 13, 47).astimezone()


@pytest.mark.parametrize(
    "text", ["1684417620", "1684417620000", "2023-05-18T13:47Z", "18 May 2023 9:47 EDT", "18 May 2023 15:47 GMT+0200"]
)
def test_times_with_a_zone(text):
    assert moment(text) == datetime(2023, 5, 18, 13, 47, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("03/04/2023", "first or second"),
        ("18 May", "no year"),
        ("45064", "not a time"),
        ("0001-01-01T00:00Z", "not a time"),
        ("2020-01-01 10:00 IST", "zone"),
    ],
)
def test_an_ambiguous_time_is_not_guessed(text, message):
    with pytest.raises(InputError, match=message):
        moment(text)


@pytest.mark.parametrize(
    ("query", "span"),
    [
        ("on the 3rd of June, 2023?", ("2023-06-03", "2023-06-04")),
        ("in Dec 2023", ("2023-12-01", "2024-01-01")),
        ("between August 11 and August 15 2023", ("2023-08-11", "2023-08-16")),
        ("in October", ("2024-10-01", "2024-11-01")),
        ("during 2022", ("2022-01-01", "2023-01-01")),
        ("yesterday", ("2025-03-09", "2025-03-10")),
        ("May I have $2000 for 31 February 2023?", None),
    ],
)
def test_the_dates_in_a_query(query, span):
    assert span_in(query, NOW) == (span and tuple(datetime.fromisoformat(day).timestamp() for day in span))


@given(
    st.lists(
        st.sampled_from(
            ["0", "00", "13", "31", "2023", "0000", "9999", "may", "in", " ", "-", "/", ":", ".", "pm", "+"]
        )
    )
)
def test_no_text_crashes_either(parts):
    span = span_in(text := "".join(parts), NOW)
    assert span is None or span[0] < span[1]
    try:
        assert moment(text).tzinfo
    except InputError:
        return
