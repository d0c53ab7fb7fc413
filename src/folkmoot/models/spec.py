"""How a model is named and reached."""

from dataclasses import dataclass

DEFAULT_MODEL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"

SILENCE = 300.0  # seconds without a byte from the server, after which an attempt is given up

# Servers that the user runs, and so must give an address for.
SELF_HOSTED = ("compat", "ollama", "vllm")


@dataclass(frozen=True)
class ModelSpec:
    model: str
    base_url: str | None = None
    api_key_env: str | None = None
    context: int | None = None
    input_price: float | None = None
    output_price: float | None = None
    timeout: float | None = None

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def name(self) -> str:
        return self.model.partition(":")[2]
