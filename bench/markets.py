"""The default team's forecasts, live, fitted and cross-validated, beside the base rate and the market.

python -m bench.markets DATA/forecasts/markets.jsonl.gz

The members see the question and the day on which it was asked, and neither its background nor the market's price.
"""

import folkmoot
from bench import arms
from folkmoot import Team


def main():
    parser = arms.parser_for(__doc__, 150)
    parser.add_argument("data")
    given = parser.parse_args()
    rows, template = arms.drawn(given.data, given), "Today is {asked}. {question}"
    print(
        folkmoot.evaluate(rows, Team(protocol="forecast"), fit=True, template=template, concurrency=given.concurrency)
    )


if __name__ == "__main__":
    main()
