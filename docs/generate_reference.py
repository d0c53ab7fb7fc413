"""Write docs/reference/ from the code: `python docs/generate_reference.py`. A test fails if the pages are stale."""

import dataclasses
import inspect
import json
import re
import textwrap
from pathlib import Path

import typer
from pydantic_core import PydanticUndefined

import folkmoot
from folkmoot.cli import app
from folkmoot.extras import EXTRAS
from folkmoot.jobs.options import Settings
from folkmoot.models.chat import Spending
from folkmoot.reviewing.progress import Progress
from folkmoot.reviewing.review import ReviewSession
from folkmoot.reviewing.shown_row import ReviewRow
from folkmoot.server.app import ROUTES
from folkmoot.simulation.scenario import Scenario
from folkmoot.simulation.scenario_file import KEYS, PARTS
from folkmoot.simulation.world import World
from folkmoot.types.fit import Fit, Pool, RatingFit, RecordFit

FOLDER = Path(__file__).parent / "reference"
NOTICE = "<!-- Made from the code by docs/generate_reference.py. Edit the docstring or help text, not this page. -->"
# Of these classes, only the methods named are public.
METHODS = {
    "Batch": ["to_pandas"],
    "Poll": ["standing", "unanimous"],
    "Prompt": ["of"],
    "Question": ["form", "countable", "settled", "forecast", "told"],
    "ReviewSession": ["next", "label", "skip", "undo", "dispute", "progress", "write"],
    "Spending": ["new_calls"],
} | {name: [] for name in ("Member", "Protocol", "Turn", "Evaluation", "Fitting", "Simulation", "Distillation")}
# The classes that users construct.
CALLED = (
    "Team",
    "Member",
    "McpServer",
    "Limits",
    "Memory",
    "MemorySettings",
    "ExampleSet",
    "Document",
    "RoundPlan",
    "Quote",
    "TurnCount",
)
ONLY_IN_PYTHON = ("tools", "run_code")


def table(header, rows):
    def line(cells):
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(header), "|" + "---|" * len(header), *map(line, rows)])


def page(title, *blocks):
    return "\n\n".join(filter(None, [f"# {title}", NOTICE, *blocks])) + "\n"


def sections(thing):
    """A docstring's sections by their headings. The opening text is under ""."""
    parts = re.split(r"^(Args|Attributes|Returns|Raises|Example):\n", inspect.cleandoc(thing.__doc__ or ""), flags=re.M)
    named = zip(parts[1::2], parts[2::2], strict=True)
    return {"": parts[0].strip()} | {heading: textwrap.dedent(text).strip() for heading, text in named}


def entries(text):
    """The lines "name: meaning" of one section."""
    return {name: " ".join(meaning.split()) for name, meaning in re.findall(r"^(\S+): (.*(?:\n +.*)*)", text, re.M)}


def meanings(thing):
    found = sections(thing)
    return entries(found.get("Args") or found.get("Attributes", ""))


# Commands


def all_commands(group=None, above=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from all_commands(command, f"{name} ")
        else:
            yield f"{above}{name}", command


def parameter_row(parameter):
    flags = [flag for flag in parameter.opts if flag.startswith("-")]
    name = " ".join(filter(None, [", ".join(flags), parameter.metavar]))
    default = "required" if parameter.required else f"`{parameter.default}`" if parameter.default else ""
    return f"`{name}`", default, parameter.help or ""


def commands_page():
    commands = dict(all_commands())
    index = [(f"[`{name}`](#{name.replace(' ', '-')})", each.help.split("\n")[0]) for name, each in commands.items()]
    blocks = [
        "`folkmoot COMMAND --help` prints the same. See also [exit statuses](../details/interface.md#exit-statuses).",
        table(["Command", "What it does"], index),
    ]
    for name, command in commands.items():
        rows = [parameter_row(each) for each in command.params if not each.hidden]
        blocks += [f"## {name}", inspect.cleandoc(command.help), table(["Argument", "Default", "Meaning"], rows)]
    return page("Commands", *blocks)


# Python


def signature(name, thing):
    """Without annotations, most of which name private aliases."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(thing).parameters.values()
        if each.name not in ("self", "cls")
    ]
    text = str(inspect.Signature([each.replace(default=shown_default(each.default)) for each in parameters]))
    prefix = "async " if inspect.iscoroutinefunction(thing) or inspect.isasyncgenfunction(thing) else ""
    return "```text\n" + textwrap.fill(f"{prefix}{name}{text}", 110, subsequent_indent="    ") + "\n```"


class Verbatim(str):
    __repr__ = str.__str__


def shown_default(value):
    if value is inspect.Parameter.empty:
        return value
    if inspect.isfunction(value):
        return Verbatim(value.__name__.replace("<lambda>", "..."))
    text = repr(value)
    return Verbatim("..." if len(text) > 50 or text.startswith("<") else text)


def docstring(thing):
    for heading, text in sections(thing).items():
        if heading in ("Args", "Attributes"):
            rows = [(f"`{name}`", meaning) for name, meaning in entries(text).items()]
            yield table(["Argument" if heading == "Args" else "Attribute", "Meaning"], rows)
        elif heading == "Example":
            yield f"```pycon\n{text}\n```"
        else:
            yield f"**{heading}:** {' '.join(text.split())}" if heading else text


def described(name, thing):
    yield f"## {name}"
    if inspect.isfunction(thing) or name in CALLED:
        yield signature(name, thing)
    yield from docstring(thing)
    if not inspect.isclass(thing):
        return
    if name in folkmoot.events.__all__:
        yield "It has " + ", ".join(f"`{each.name}`" for each in dataclasses.fields(thing)) + "."
    for method in METHODS.get(name, [each for each in vars(thing) if not each.startswith("_")]):
        found = getattr(thing, method)
        is_property = isinstance(found, property) or hasattr(found, "attrname")
        if (inspect.isroutine(found) or is_property) and found.__doc__:
            yield f"### {name}.{method}"
            yield "" if is_property else signature(method, found)
            yield from docstring(found)


def module_page(module, opening, more=()):
    things = {name: getattr(module, name) for name in module.__all__} | dict(more)
    things = {name: each for name, each in things.items() if inspect.isclass(each) or inspect.isfunction(each)}
    index = " · ".join(f"[`{name}`](#{name.lower().replace('.', '')})" for name in things)
    blocks = (block for name, thing in things.items() for block in described(name, thing))
    return page(f"Python: `{module.__name__}`", opening, index, *blocks)


def python_page():
    jobs = (folkmoot.batch, folkmoot.fit, folkmoot.evaluate, folkmoot.simulate, folkmoot.selfplay, folkmoot.distill)
    results = [inspect.signature(job).return_annotation for job in jobs]
    more = {"game.parallel_env": folkmoot.game.parallel_env}
    more |= {each.__name__: each for each in (Settings, *results, Spending, ReviewSession, ReviewRow, Progress)}
    opening = (
        "The [guide](../guides/use-from-python.md) shows these in use. "
        "`Settings` and the classes after it describe arguments and results, and are not for importing."
    )
    return module_page(folkmoot, opening, more)


# Files


def toml_default(value):
    if value in (None, "", (), dataclasses.MISSING, PydanticUndefined) or "model=" in repr(value):
        return ""
    return f"`{json.dumps(value)}`"


def team_file_keys():
    """Each table's name, the class that describes it, and its keys with their defaults."""
    kinds = {"": folkmoot.Team, "[[members]]": folkmoot.Member, "[limits]": folkmoot.Limits}
    kinds |= {"[memory]": folkmoot.MemorySettings, "[fit]": Fit, "[pool]": Pool, "[examples]": folkmoot.ExampleSet}
    for name, kind in (kinds | {"[ratings]": RatingFit, "[records]": RecordFit}).items():
        fields = (each for each in dataclasses.fields(kind) if each.name not in ONLY_IN_PYTHON)
        yield name, kind, {each.name: each.default for each in fields}


def scenario_keys():
    yield "", Scenario, {key: getattr(Scenario.model_fields.get(key), "default", None) for key in KEYS}
    for name, kind in PARTS.items():
        yield f"[[{name}]]", kind, {key: each.default for key, each in kind.model_fields.items()}


def key_tables(tables):
    for name, kind, defaults in tables:
        rows = [(f"`{key}`", toml_default(default), meanings(kind)[key]) for key, default in defaults.items()]
        yield f"## `{name}`" if name else "## The top of the file"
        yield table(["Key", "Default", "Meaning"], rows)


def team_file_page():
    opening = (
        "The [guide](../guides/choose-models.md#write-a-team-file) shows how to write one. "
        "These are also the arguments of `Team` and its parts, but a file cannot name Python code."
    )
    return page("Team file keys", opening, *key_tables(team_file_keys()))


def scenario_page():
    opening = "The [guide](../guides/simulate-a-scenario.md#write-a-scenario) has a whole file."
    world = "## The world that rules are given", *docstring(World)
    return page("Scenario file keys", opening, *key_tables(scenario_keys()), *world)


def routes_page():
    blocks = [
        "A running server describes each request and response at `/openapi.json`. "
        "The [guide](../guides/serve-an-api.md) shows them in use."
    ]
    for module in ROUTES:
        rows = [
            (f"`{method} {route.path}`", " ".join(route.description.split()))
            for route in module.router.routes
            for method in sorted(route.methods)
        ]
        title = module.__name__.rpartition(".")[2].capitalize()
        blocks += [f"## {title}", module.__doc__.strip(), table(["Route", "What it does"], rows)]
    return page("Routes", *blocks)


def extras_page():
    rows = [(f"`{name}`", feature, ", ".join(packages)) for name, (feature, packages) in EXTRAS.items()]
    opening = "`all` is every extra but `train`. The [guide](../guides/install.md) shows how to install one."
    return page("Extras", opening, table(["Extra", "Needed for", "Brings"], rows))


def pages():
    return {
        "commands.md": commands_page(),
        "python.md": python_page(),
        "events.md": module_page(
            folkmoot.events,
            "`Team.stream` gives these, and `Event` is their union. "
            "The [guide](../guides/use-from-python.md#stream-a-run) has an example.",
        ),
        "protocols.md": module_page(
            folkmoot.protocols,
            "These names are all that you need to [write a protocol](../guides/write-a-protocol.md).",
        ),
        "team-file.md": team_file_page(),
        "scenario-file.md": scenario_page(),
        "routes.md": routes_page(),
        "extras.md": extras_page(),
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8")
