"""What an OpenAI-compatible server's list of models shows of the weights behind a name."""

import json

from pydantic import BaseModel, ValidationError

LISTING_TIMEOUT = 5.0  # seconds


class _Listed(BaseModel):
    id: str
    root: str | None = None  # vLLM: the weights that it serves under this name
    meta: dict[str, object] | None = None  # llama.cpp


class _Listing(BaseModel):
    data: list[_Listed]


def weights_in(listing: bytes, name: str) -> str | None:
    """A text that changes with the weights, or `None` if the list shows nothing of them."""
    try:
        models = _Listing.model_validate_json(listing).data
    except ValidationError:
        return None
    # llama.cpp answers to any name with the one model that it has loaded.
    found = [model for model in models if model.id == name] or [m for m in models if len(models) == 1 and m.meta]
    if not found or not (found[0].root or found[0].meta):
        return None
    sizes = [(found[0].meta or {}).get(key) for key in ("n_params", "size")]
    return json.dumps([found[0].id, found[0].root, *sizes])
