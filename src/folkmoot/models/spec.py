"""How a model is named and reached."""

from dataclasses import dataclass

DEFAULT_MODEL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"

# Seconds without a byte from the server, after which an attempt is given up. Some models think in silence.
SILENCE = 1200.0
QUEUED_SILENCE = 3600.0  # for a server whose requests queue behind others, and are then read slowly
CONNECT_TIMEOUT = 30.0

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
