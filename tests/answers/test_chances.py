import pytest

from folkmoot.answers import Form, read, read_given

FORM = Form("probability", question="Will it rain on 12 May 2031?")


@pytest.mark.parametrize(
    ("reply", "chance"),
    [
        *(
            (f"Answer: {text}", "0.95")
            for text in ("95", "95%", "0.95", ".95", "0,95", "95 percent", "**95 %**", "19/20")
        ),
        ("Answer: 1%", "0.01"),
        ("Answer: 0.5%", "0.005"),
        ("Answer: 1", "1"),
        ("Answer: 0", "0"),
        ("Answer: about 1 in 4", "0.25"),
        ("Answer: 60-70%", "0.65"),
        ("Answer: 0.6 to 0.7", "0.65"),
        ("Answer: 30% by 12 May 2031", None),
        ("Answer: a 20% chance in 2031", None),
        ("Answer: 0.3 (30%)", None),
        ("It rains on 40% of days.\nProbability: 25%", "0.25"),
        ("It rains on 40% of days, but May is dry. So I put the chance at 25%.", None),
        ("70", "0.7"),
        ("Answer: about 70.", "0.7"),
        ("Answer: 60 to 70", "0.65"),
        ("Answer: 1 in a million", "0.000001"),
        ("Answer: 1 in 1,000", "0.001"),
        ("Answer: 1 in 10,000", "0.0001"),
        ("Answer: 1 in 2000", "0.0005"),
        ("Answer: 3 in 10 million", "0.0000003"),
        ("Answer: 50/50", "0.5"),
        ("Answer: between 60 and 70%", "0.65"),
        ("Answer: between 60% and 70%", "0.65"),
        ("Answer: 25% - 2 reasons", None),
        ("Answer: Yes, about 70%", None),
        ("Answer: 5% (it is not likely)", None),
        ("Probability: 30%\nConfidence: 80%", "0.3"),
        ("Answer: No (90% confident)", None),
        ("Answer: 95% that it will not", None),
        ("Answer: 3 to 1 against", None),
        ("Answer: Unlikely, by June 5", None),
        ("Answer: Yes\nRainfall has risen by 5% since then.", None),
        ("I cannot predict that. Inflation last year was 3%.", None),
        ("Answer: 20% chance, because May is dry", "0.2"),
        ("Answer: 30% chance it stays dry", None),
        ("Answer: 0,5 Prozent", None),
        ("Answer: 5‰", None),
        ("Answer: 150%", None),
        ("Answer: -20%", None),
        ("Answer: 30% or 70%", None),
        ("Answer: yes", None),
        ("I cannot know the weather on 12 May.", None),
    ],
)
def test_a_probability_is_read_however_it_is_written(reply, chance):
    assert read(reply, FORM) == chance


@pytest.mark.parametrize(("cell", "chance"), [("0.102", "0.102"), ("1e-05", "0.00001"), ("1.0", "1"), ("soon", None)])
def test_so_is_one_in_a_table(cell, chance):
    assert read_given(cell, FORM) == chance
