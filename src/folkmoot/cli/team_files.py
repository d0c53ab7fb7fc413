"""The commands that write a team file: `init` and `persona`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from folkmoot.cli import options
from folkmoot.cli.memory import embedding_progress
from folkmoot.cli.output import print_text, tell
from folkmoot.render.terminal import command


def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write it.")] = Path("team.toml"),
    embedded: Annotated[bool, typer.Option("--embedded", help="Seat the default team, and contact nothing.")] = False,
    overwrite: options.Overwrite = False,
) -> None:
    """List the models that your keys and local servers offer, and write a team file that seats different ones."""
    from folkmoot.background import wait_for
    from folkmoot.models.discovery import chosen, offered_models
    from folkmoot.store.outputs import claimed_output
    from folkmoot.team.starter import listing, starter_text

    with claimed_output(file, None, overwrite) as output:
        offered, problems = ([], []) if embedded else wait_for(offered_models())
        for problem in problems:
            tell(f"Warning: {problem}")
        output.write_text(starter_text(seated := chosen(offered), offered))
    if offered:
        print_text("\n  ".join(["Your keys and servers offer:", *listing(offered)]) + "\n")
    none_found = "" if embedded else ", since no key or local server offers another"
    team = ", ".join(each.model for each in seated) or f"the small embedded models{none_found}"
    notes = [" Each question costs money."] * any(each.is_hosted for each in seated)
    notes += [" One model is no team, so add another."] * (len(seated) == 1)
    ask = f'{command()} ask --team {shlex.quote(str(file))} "your question"'
    print_text(f"Wrote {file}, which seats {team}.{''.join(notes)}\nTo ask it: {ask}")


def persona(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The person or field to stand in for.")],
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILES...", help="Text, Markdown, PDF or HTML; or personas' team files, to merge them."),
    ],
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="PROVIDER:MODEL", help="The default team's first by default.")
    ] = None,
    base_url: options.BaseUrl = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The team file to write; NAME.toml by default.")
    ] = None,
    overwrite: options.Overwrite = False,
    trust: Annotated[bool, typer.Option("--trust", help="Merge team files that name MCP servers.")] = False,
) -> None:
    """Make a member that argues from someone's writings and cites them. It makes no chat call."""
    from folkmoot.store.outputs import claimed_output
    from folkmoot.team.persona import persona_team, slug
    from folkmoot.team.saving import team_file_text

    speaker = options.team_from(None, [model] if model else None, base_url).members[0]
    path = (out or Path(f"{slug(name)}.toml")).expanduser()
    job = json.dumps(["persona", name, speaker.model, [str(file.expanduser().absolute()) for file in files]])
    with claimed_output(path, job, overwrite, files) as output:
        output.write_text(team_file_text(persona_team(name, files, speaker, embedding_progress(), trust=trust)))
    ask = f'{command()} ask --team {shlex.quote(str(path))}{" --trust" * trust} "your question"'
    print_text(f"Wrote {path}. To ask it: {ask}\nTo seat it in another team: team = {json.dumps(str(path))}")
