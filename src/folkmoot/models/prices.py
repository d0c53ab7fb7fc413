"""What requests cost: by the team file's word, or by the price list that ships in `genai-prices`."""

from dataclasses import dataclass

from folkmoot.models.chat import Price
from folkmoot.models.spec import SELF_HOSTED, ModelSpec


@dataclass(frozen=True)
class StatedPrice:
    """US dollars for a million tokens."""

    input: float
    output: float

    def most(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6

    def of(self, input_tokens: int, output_tokens: int, cache_read: int, cache_write: int) -> float:
        return self.most(input_tokens, output_tokens)


FREE = StatedPrice(0, 0)


@dataclass(frozen=True)
class ListedPrice:
    provider: str
    model: str

    def most(self, input_tokens: int, output_tokens: int) -> float:
        # Writing to a provider's cache can cost more than plain input, and some do it unasked.
        return max(self.of(input_tokens, output_tokens, 0, written) for written in (0, input_tokens))

    def of(self, input_tokens: int, output_tokens: int, cache_read: int, cache_write: int) -> float:
        import genai_prices

        usage = genai_prices.Usage(
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cache_read_tokens=cache_read,
            cache_write_tokens=cache_write,
        )
        return float(genai_prices.calc_price(usage, self.model, provider_id=self.provider).total_price)


def price_of(spec: ModelSpec, provider: str) -> Price | None:
    """The model's price, or `None` if nobody has said."""
    if spec.input_price is not None and spec.output_price is not None:
        return StatedPrice(spec.input_price, spec.output_price)
    if spec.provider == "local":
        return FREE
    if spec.provider in (*SELF_HOSTED, "recorded"):
        return None
    price = ListedPrice("google" if provider == "gemini" else provider, spec.name)
    try:
        price.most(1, 1)
    except LookupError:
        return None
    return price
