"""The team file that `init` writes."""

from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

import tomlkit

from folkmoot.types.config import Member, default_members, names_after

if TYPE_CHECKING:
    from folkmoot.models.discovery import Offered

MEMBERS = "# MEMBERS\n"  # where they go in starter.toml
MOST_LISTED = 12  # for each provider


def starter_text(seated: Sequence["Offered"] = (), offered: Sequence["Offered"] = ()) -> str:
    """With none `seated`, the default team. The others that are `offered` are listed in a comment."""
    names = names_after([each.model for each in seated])
    members = [Member(name, each.model, base_url=each.base_url) for name, each in zip(names, seated, strict=True)]
    tables = [
        {"name": member.name, "model": member.model, **({"base_url": member.base_url} if member.base_url else {})}
        for member in members or default_members()
    ]
    others = "".join(f"#   {line}\n" for line in listing([each for each in offered if each not in seated]))
    text = tomlkit.dumps({"members": tables}) + f"\n# Your keys and servers also offer:\n{others}" * bool(others)
    return files("folkmoot.team").joinpath("starter.toml").read_text("utf-8").replace(MEMBERS, text)


def listing(offered: Sequence["Offered"]) -> list[str]:
    """A line for each of the first few of each provider."""
    lines = []
    for provider in dict.fromkeys(each.model.partition(":")[0] for each in offered):
        own = [each for each in offered if each.model.startswith(f"{provider}:")]
        for each in own[:MOST_LISTED]:
            about = each.base_url or (
                f"${each.price:.2f} for a million tokens written" if each.price is not None else ""
            )
            lines.append(f"{each.model:50} {about}".rstrip())
        lines += [f"and {len(own) - MOST_LISTED} more of {provider}"] * (len(own) > MOST_LISTED)
    return lines
