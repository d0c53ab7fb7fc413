"""What Ollama's own API tells of a model, and its OpenAI-compatible one does not."""

import re
from contextlib import suppress

import httpx2
from pydantic import BaseModel
from pydantic_ai.settings import ModelSettings

SHOW_TIMEOUT = 10.0  # seconds
_FAILURES = httpx2.HTTPError, ValueError, ImportError  # the last two also from a proxy that cannot be used


class _Shown(BaseModel):
    parameters: str = ""
    capabilities: list[str] | None = None


class _Loaded(BaseModel):
    name: str
    context_length: int | None = None


class _Stored(BaseModel):
    name: str
    digest: str


class _Tags(BaseModel):
    models: list[_Stored]


class _Running(BaseModel):
    models: list[_Loaded]


class Ollama:
    """Where that API cannot be reached, as behind some gateways, nothing is known and the chat request goes ahead."""

    def __init__(self, http: httpx2.AsyncClient, base_url: str, model: str, silence: float) -> None:
        self._http, self._model, self._silence = http, model, silence
        self._api = f"{base_url.rstrip('/').removesuffix('/v1')}/api"
        self._names = model.lower(), f"{model.lower()}:latest"
        self._shown: _Shown | None = None

    async def _show(self) -> _Shown:
        if self._shown is None:
            with suppress(*_FAILURES):
                shown = await self._http.post(f"{self._api}/show", json={"model": self._model}, timeout=SHOW_TIMEOUT)
                self._shown = _Shown()
                self._shown = _Shown.model_validate_json(shown.content)
        return self._shown or _Shown()

    async def can_see(self) -> bool:
        """Given an image, a model that cannot would answer as if there were none."""
        return "vision" in ((await self._show()).capabilities or ["vision"])

    async def sampling(self) -> ModelSettings:
        """The model's own `temperature` and `top_p`, which `/v1` replaces by 1.0 unless they are sent."""
        sampling, parameters = ModelSettings(), (await self._show()).parameters
        for name in ("temperature", "top_p"):
            if stated := re.search(rf"^{name}\s+(\d*\.?\d+)\s*$", parameters, re.MULTILINE):
                sampling[name] = float(stated[1])
        return sampling

    async def context(self) -> int | None:
        """The context that it serves. That depends on the server's memory, and is told only once it is loaded."""
        with suppress(*_FAILURES):
            if context := await self._loaded_context():
                return context
            # With no prompt, this loads the model and generates nothing.
            await self._http.post(f"{self._api}/generate", json={"model": self._model}, timeout=self._silence)
            return await self._loaded_context()
        return None

    async def weights(self) -> str | None:
        """The digest of the model that has the name now, which a pull or a new Modelfile changes."""
        with suppress(*_FAILURES):
            tags = _Tags.model_validate_json((await self._http.get(f"{self._api}/tags", timeout=SHOW_TIMEOUT)).content)
            return next((model.digest for model in tags.models if model.name.lower() in self._names), None)
        return None

    async def _loaded_context(self) -> int | None:
        running = _Running.model_validate_json((await self._http.get(f"{self._api}/ps", timeout=SHOW_TIMEOUT)).content)
        return next((model.context_length for model in running.models if model.name.lower() in self._names), None)
