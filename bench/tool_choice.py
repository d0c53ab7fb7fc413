"""One step of an agent, live: the default team's tool call against each member's own.

python -m bench.tool_choice [--questions N]

The tasks were made up for this benchmark, and their right calls are model-labelled. A call is right if it has the
right tool and the listed arguments, in any letter case. Free text, such as a message's body, is not marked.
"""

import json

import numpy as np

from bench import arms
from folkmoot import Team
from folkmoot.models.chat import ToolSpec
from folkmoot.protocols.agent_step import REPLIES
from folkmoot.types.question import AgentStep, Exchanged, Question

TYPES = {"order": "integer", "quantity": "integer", "amount": "number", "minutes": "integer", "ticket": "integer"}
# For each agent: its tools, each with a description and its arguments; and its tasks, each with the right call.
AGENTS = (
    (
        {
            "track_order": ("Say where an order's parcel is.", "order"),
            "cancel_order": ("Cancel an order that has not been sent.", "order"),
            "refund": ("Pay money back for an order.", "order amount"),
            "check_stock": ("Say how many of a product are in stock.", "product"),
            "change_address": ("Send an order to another city.", "order city"),
        },
        [
            ("Order 5521 was due yesterday and I have seen nothing of it.", "track_order", 5521),
            ("I no longer want order 310, please don't send it.", "cancel_order", 310),
            ("Don't cancel order 88, I only want to know where it is.", "track_order", 88),
            ("Order 742 cost 60 and half of it was broken. Give me half my money back.", "refund", 742, 30),
            ("Have you any kettles left?", "check_stock", "kettle"),
            ("I have moved from Leeds to York, so order 19 must go to my new home.", "change_address", 19, "York"),
            ("Thanks, that is all for today.", REPLIES),
            ("You charged me 45 for order 903 but the price was 40. I want the difference.", "refund", 903, 5),
            ("Order 12 came fine. It is order 13 that I am still waiting for.", "track_order", 13),
            ("Before I order, is the blender sold out?", "check_stock", "blender"),
            ("I placed order 4001 twice by mistake, the second is 4002. Stop the second.", "cancel_order", 4002),
            ("What does the word refund mean?", REPLIES),
            ("Please deliver order 77 to Bristol instead of Bath.", "change_address", 77, "Bristol"),
            ("Has order 260 left the warehouse yet?", "track_order", 260),
            ("Return the 15.50 that I paid for order 6.", "refund", 6, 15.5),
            ("My friend's order is 51 and mine is 52. Call mine off.", "cancel_order", 52),
            ("Good morning!", REPLIES),
        ],
    ),
    (
        {
            "turn_on": ("Switch a device on.", "device"),
            "turn_off": ("Switch a device off.", "device"),
            "set_timer": ("Ring after so many minutes.", "minutes"),
            "get_weather": ("Give today's weather in a city.", "city"),
            "add_to_list": ("Put a product on the shopping list.", "product quantity"),
        },
        [
            ("The radio is too loud, I want silence.", "turn_off", "radio"),
            ("It is too dark to read, and the lamp is off.", "turn_on", "lamp"),
            ("Remind me in an hour and a half.", "set_timer", 90),
            ("Do I need an umbrella in Glasgow today?", "get_weather", "Glasgow"),
            ("We need a dozen eggs.", "add_to_list", "egg", 12),
            ("Leave the fan running, but stop the heater.", "turn_off", "heater"),
            ("Tell me a joke.", REPLIES),
            ("The pasta needs a quarter of an hour. Tell me when it is done.", "set_timer", 15),
            ("I am flying from Rome to Oslo. Is it cold where I land?", "get_weather", "Oslo"),
            ("Buy three lemons, no, make that five.", "add_to_list", "lemon", 5),
            ("I am freezing. Get the heater going.", "turn_on", "heater"),
            ("How many minutes are there in two hours?", REPLIES),
            ("Wake me in two hours.", "set_timer", 120),
            ("Nobody is watching the television any more.", "turn_off", "television"),
            ("Is it sunny in the capital of France?", "get_weather", "Paris"),
            ("We have two apples and I need six in all. List the ones to buy.", "add_to_list", "apple", 4),
            ("I have already switched the oven off myself, no need to do anything.", REPLIES),
        ],
    ),
    (
        {
            "reset_password": ("Send a user a link to choose a new password.", "user"),
            "lock_account": ("Stop anyone from signing in as a user.", "user"),
            "unlock_account": ("Let a locked user sign in again.", "user"),
            "close_ticket": ("Mark a ticket as solved.", "ticket"),
            "assign_ticket": ("Give a ticket to a user.", "ticket user"),
        },
        [
            ("Maria has forgotten her password.", "reset_password", "Maria"),
            ("Tom left the company today and must not get in any more.", "lock_account", "Tom"),
            ("Priya knows her password but was locked out after too many tries.", "unlock_account", "Priya"),
            ("The printer works again, so ticket 204 is done.", "close_ticket", 204),
            ("Ticket 31 is Ken's, but he is ill, so Lena should take it.", "assign_ticket", 31, "Lena"),
            ("What makes a password strong?", REPLIES),
            ("Anna reports that someone else is using Omar's account. Block it now.", "lock_account", "Omar"),
            ("Keep ticket 8 open. Ticket 9 is solved.", "close_ticket", 9),
            ("We locked Ivan by mistake. Undo that.", "unlock_account", "Ivan"),
            ("Have Sofia look at ticket 115.", "assign_ticket", 115, "Sofia"),
            ("This is Ben, writing for Chloe, who cannot remember her password.", "reset_password", "Chloe"),
            ("Thank you, everything works now.", REPLIES),
            ("Dana is back from leave and her account is still locked.", "unlock_account", "Dana"),
            ("Move ticket 67 from Raj to Eva.", "assign_ticket", 67, "Eva"),
            ("Luis's laptop was stolen while he was signed in. Nobody must use his account.", "lock_account", "Luis"),
            ("Nothing more is needed on ticket 540.", "close_ticket", 540),
        ],
    ),
)


def spec(name, description, arguments):
    fields = {each: {"type": TYPES.get(each, "string")} for each in arguments.split()}
    return ToolSpec(name, description, json.dumps({"type": "object", "properties": fields, "required": list(fields)}))


def tasks():
    for tools, rows in AGENTS:
        specs = tuple(spec(name, *about) for name, about in tools.items())
        for text, tool, *values in rows:
            question = Question(text, agent=AgentStep(conversation=(Exchanged("user", text),), tools=specs))
            yield question, (tool, dict(zip(tools.get(tool, ("", ""))[1].split(), values, strict=True)))


def marks(shown, truth):
    """Whether the tool is right, and whether the whole call is. "eggs" and "the egg" are both "egg"."""
    (tool, wanted), (name, _, arguments) = truth, (shown or "").partition(" ")
    if shown == REPLIES or name != tool:
        return shown == tool, shown == tool
    given = json.loads(arguments)
    return True, all(
        value.lower() in given[key].lower() if isinstance(value, str) else given[key] == value
        for key, value in wanted.items()
    )


def main():
    given, team = arms.parser_for(__doc__, 50).parse_args(), Team()
    questions, truths = zip(*list(tasks())[given.skip :][: given.questions], strict=True)
    verdicts = arms.each(questions, lambda job, question: arms.asked(job, team, question), [team], given.concurrency)
    said = {
        m.name: [next(v.answer for v in each.votes if v.member == m.name) for each in verdicts] for m in team.members
    }
    said["The team"] = [each.answer if each.tool_calls else REPLIES for each in verdicts]
    right = {name: np.array(list(map(marks, answers, truths))) for name, answers in said.items()}
    best = max(list(right)[:-1], key=lambda name: right[name][:, 1].sum())
    print(f"| | Right call | Points over {best} | Calls | Tokens | Right tool |")
    for name, each in right.items():
        usages = [arms.share(verdict.usage, 1 if name == "The team" else len(team.members)) for verdict in verdicts]
        arms.row(name, each[:, 1], usages, None if name == best else right[best][:, 1], f"{each[:, 0].mean():.0%}")


if __name__ == "__main__":
    main()
