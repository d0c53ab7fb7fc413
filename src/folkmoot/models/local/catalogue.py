"""The embedded models that Folkmoot knows by name, and how many of them this machine can hold."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from folkmoot.folders import cache_folder, free_space, size_text

GB = 10**9
OTHER_MEMORY = 1.5 * GB  # for Folkmoot itself and the system
CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))  # v2, v1


@dataclass(frozen=True, kw_only=True)
class KnownModel:
    """A model with its publisher's GGUF file. The safetensors are converted only where that is not served."""

    repo: str
    revision: str
    gguf_repo: str
    gguf_revision: str
    gguf_file: str
    sha256: str  # of the GGUF file
    size: float  # of that, in bytes
    memory: float  # that it takes once loaded, with one slot of the default context
    weight: float  # of its vote in the default team, but for its probabilities among a few choices


SMOLLM3 = KnownModel(
    repo="HuggingFaceTB/SmolLM3-3B",
    revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    gguf_repo="ggml-org/SmolLM3-3B-GGUF",
    gguf_revision="4965cb60b150737b68a0408c36aeefb65078f894",
    gguf_file="SmolLM3-Q4_K_M.gguf",
    sha256="8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e",
    size=1.92 * GB,
    memory=2.4 * GB,
    weight=1.0,
)
GRANITE = KnownModel(
    repo="ibm-granite/granite-3.3-2b-instruct",
    revision="707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    gguf_repo="ibm-granite/granite-3.3-2b-instruct-GGUF",
    gguf_revision="7cdf86ccd1f1bb3491c9b7017b033f2e51367397",
    gguf_file="granite-3.3-2b-instruct-Q4_K_M.gguf",
    sha256="ac71e9e32c0bea919b409c5918f69ca74339854b0319c5065e4e9fb6d95c4852",
    size=1.55 * GB,
    memory=2.0 * GB,
    weight=0.5,
)
SMOLLM2 = KnownModel(
    repo="HuggingFaceTB/SmolLM2-1.7B-Instruct",
    revision="31b70e2e869a7173562077fd711b654946d38674",
    gguf_repo="HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF",
    gguf_revision="2d4a76a30b4af41ecd395c35725ac11688d4cfe4",
    gguf_file="smollm2-1.7b-instruct-q4_k_m.gguf",
    sha256="decd2598bc2c8ed08c19adc3c8fdd461ee19ed5708679d1c54ef54a5a30d4f33",
    size=1.06 * GB,
    memory=2.0 * GB,
    weight=0.2,
)
DEFAULT_MODELS = (SMOLLM3, GRANITE, SMOLLM2)  # the best first
KNOWN = {model.repo: model for model in DEFAULT_MODELS}
# The vote that joins them on a long list of labels. It weighs less than they do together, so it cannot overrule them
# where all are sure.
LABEL_NAMES, NAMES_SHARE = "label names", 0.88


def cached_path(name: str, identity: object, ending: str) -> Path:
    """Where a model's file of this kind is kept."""
    label = re.sub(r"[^\w.-]", "_", Path(name).name)[:80]
    return cache_folder() / "models" / f"{label}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}.{ending}"


def left_to_fetch(model: KnownModel) -> float:
    """In bytes."""
    whole, begun = (cached_path(model.repo, model.repo, ending) for ending in ("gguf", "download"))
    return 0 if whole.exists() else model.size - (begun.stat().st_size if begun.exists() else 0)


def total_memory() -> int:
    """The machine's, or its container's. Not what is free, which would change the team from run to run."""
    import psutil

    limits = (file.read_text().strip() for file in CONTAINER_LIMITS if file.exists())
    total: int = psutil.virtual_memory().total
    return min([total, *(int(limit) for limit in limits if limit.isdigit())])


def lack_of_memory(models: Iterable[KnownModel]) -> str:
    """What they need and what there is, if that is less."""
    needed, memory = sum(model.memory for model in models) + OTHER_MEMORY, total_memory()
    return f"{size_text(needed)} of memory, and this machine has {size_text(memory)}" if needed > memory else ""


def free_disk() -> int:
    return free_space(cached_path(SMOLLM2.repo, SMOLLM2.repo, "gguf"))


def models_that_fit() -> tuple[tuple[KnownModel, ...], str]:
    """As many of the default models as there is room for, or else the smallest; and what keeps the rest out."""
    disk, reason = free_disk(), ""
    for count in range(len(DEFAULT_MODELS), 0, -1):
        models = DEFAULT_MODELS[:count]
        if lack := lack_of_memory(models):
            reason = reason or lack
        elif (needed := sum(map(left_to_fetch, models))) > disk:
            reason = reason or f"{size_text(needed)} of disk, and {size_text(disk)} is free"
        else:
            return models, reason
    return (SMOLLM2,), reason
