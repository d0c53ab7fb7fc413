import random
from contextlib import suppress
from dataclasses import replace

import pytest

from folkmoot.game.commands import Command, legal_commands, read_command
from folkmoot.game.descriptions import rules_of, situation
from folkmoot.game.generation import LEVELS, generate_world, unmakeable_colours
from folkmoot.game.match import Match
from folkmoot.game.observation import Message, area_around, is_within, observe
from folkmoot.game.puzzles import play_match, puzzle
from folkmoot.game.rules import Action, IllegalAction, apply_action, initial_state
from folkmoot.game.scripted import at_random, guessing, scripted
from folkmoot.game.understanding import Understanding
from folkmoot.game.world import COLOURS, NAMES, Thing, World

PAIR = NAMES[:2]
WORLD = World(
    (2, 1),
    (
        Thing("red paint", "paint", (1, 1), "red"),
        Thing("blue paint", "paint", (3, 1), "blue"),
        Thing("bowl", "bowl", (5, 1)),
        Thing("plate A", "plate", (7, 5)),
        Thing("door A", "door", (8, 3), opener="plate"),
        Thing("lever A", "lever", (9, 1)),
        Thing("pedestal 1", "pedestal", (1, 5), "purple", "Eira"),
    ),
    {"Eira": (3, 3), "Harry": (5, 3)},
    {"Eira": ("red",), "Harry": ("blue",)},
    2,
)


def do(match, *orders):
    for order in orders:
        player, _, command = order.partition(" ")
        list(match.carrying_out(player, read_command(command, match.known[player])))
    return match


def test_reading_handing_over_mixing_and_painting_win():
    match = do(Match(WORLD), "Eira use pedestal 1", "Eira take red", "Eira give Harry", "Harry take blue", "Harry mix")
    assert (match.known["Eira"].sight.clues, match.known["Harry"].sight.clues) == ({"pedestal 1": "purple"}, {})
    assert match.state.hands == {"Eira": (), "Harry": ("purple",)}
    assert do(match, "Harry use purple on pedestal 1").state.outcome == "won"


def test_a_wrong_colour_loses():
    assert (
        do(Match(WORLD), "Eira read pedestal 1", "Harry take blue", "Harry paint the pedestal").state.outcome
        == "cracked"
    )


def test_a_plate_holds_its_door_and_a_lever_opens_it_for_good():
    match = do(Match(WORLD), "Harry go to door A")
    with pytest.raises(IllegalAction, match="closed until someone stands on plate A"):
        match.act("Harry", Action("east"))
    do(match, "Eira stand on plate A", "Harry go to door A", "Harry pull lever A", "Eira take red", "Eira go to door A")
    assert match.state.places["Eira"] == (8, 3)


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        (["Eira take blue"], "cannot take blue"),
        (["Eira give Harry"], "nothing to give"),
        (["Eira take red", "Eira mix"], "hold two"),
        (["Harry take blue", "Harry use pedestal 1"], "sealed until Eira"),
        (["Eira use pedestal 1", "Eira take red", "Eira use pedestal 1"], "a partner must paint"),
        (["Harry take blue", "Harry use purple on pedestal 1"], "newest paint is blue"),
        (["Eira use lever A"], "something that you have seen"),
        (["Eira go to 12,3"], "no open way"),
        (["Eira dance"], "no tool"),
    ],
)
def test_an_illegal_move_gets_a_reason(orders, reason):
    with pytest.raises(IllegalAction, match=reason):
        do(Match(WORLD), *orders)


def test_a_step_changes_no_earlier_state():
    state = initial_state(WORLD)
    assert (
        apply_action(WORLD, state, "Eira", Action("north"))
        == apply_action(WORLD, state, "Eira", Action("north"))
        != state
    )
    assert state == initial_state(WORLD)


@pytest.mark.parametrize("text", ["**Take red.**", "take the red paint", "take(red)", '`take` "RED" (to mix it later)'])
def test_a_command_is_read_however_it_is_written(text):
    assert read_command(text, Match(WORLD).known["Eira"]) == Command("take", "red")


@pytest.mark.parametrize(
    ("words", "colour"),
    [("purple", "purple"), ("1 is Green!", "green"), ("it's not red, it is blue", "blue"), ("is it red?", None)],
)
def test_the_script_understands_a_person(words, colour):
    known = Match(WORLD).known["Harry"]
    known.hear(Message("Eira", words))
    assert Understanding(known).colours.get("pedestal 1") == colour


@pytest.mark.parametrize("level", LEVELS)
def test_talkers_always_win_one_alone_never_does_and_guessing_does_not_pay(level):
    reward = 0
    for seed in range(8):
        names = NAMES[: 2 + seed % 4]
        game = puzzle(level, seed, names)
        assert all(each.colour in unmakeable_colours(game.world.palettes[each.reader]) for each in game.world.pedestals)
        assert play_match(Match(game.world), scripted, game.turns).state.outcome == "won"
        assert play_match(Match(game.world), guessing(seed), 20, names[-1:]).state.filled == set()
        silent = play_match(Match(game.world), guessing(seed), game.turns)
        assert not silent.known[names[0]].messages
        reward += len(silent.state.filled) / len(game.world.pedestals) - (silent.state.outcome == "cracked")
    assert reward < 0


def test_a_seed_gives_one_world():
    assert generate_world(4, 7, PAIR) == generate_world(4, 7, PAIR) != generate_world(4, 8, PAIR)


@pytest.mark.parametrize("seed", range(6))
def test_every_offered_move_reads_back_and_is_legal_where_all_is_in_sight(seed):
    match, choose = Match(generate_world(1 + seed % 2, seed, PAIR), all_seeing=True), at_random(seed)
    for player in PAIR * 15:
        known = match.known[player]
        assert all(read_command(str(each), known) == each for each in legal_commands(known))
        if not match.state.outcome:
            list(match.carrying_out(player, choose(known).command))


@pytest.mark.parametrize("seed", range(5))
def test_nothing_that_a_player_cannot_see_makes_any_difference_to_its_sight(seed):
    game, draw, hidden = puzzle(4, seed, NAMES[:3]), random.Random(seed), 0
    match, world = Match(game.world), game.world
    for player in NAMES[:3] * 12:
        with suppress(IllegalAction):
            list(match.carrying_out(player, scripted(match.known[player]).command))
        state, area = match.state, area_around(match.state.places[player])
        away = [name for name, at in state.places.items() if not is_within(at, area)]
        unread = [
            t
            for t in world.pedestals
            if t.name not in state.filled and not (t.reader == player and t.name in state.used)
        ]
        things = [replace(t, colour=draw.choice(COLOURS)) if t in unread else t for t in world.things]
        things = [t for t in things if is_within(t.at, area) or t.kind not in ("paint", "bowl")]
        other = replace(state, hands={**state.hands, **dict.fromkeys(away, ("green", "red"))}, steps=999)
        assert observe(replace(world, things=tuple(things)), other, player) == observe(world, state, player)
        known = match.known[player]
        assert not set(away) & set(known.sight.figures)
        assert not any(f"{t.name} needs" in (situation(known) + rules_of(known.briefing)).lower() for t in unread)
        hidden += len(away)
    assert hidden


def test_an_errand_is_no_clue_and_a_lost_paint_is_brought_again():
    match = do(
        Match(World((1, 1), WORLD.things[:3] + WORLD.things[-1:], WORLD.starts, WORLD.palettes, 2)),
        "Eira use pedestal 1",
    )
    for words in ("1 is purple", "I need blue from you", "ok, red it is"):
        match.act("Eira", Action("say", words))
    assert Understanding(match.known["Harry"]).colours == {"pedestal 1": "purple"}
    assert play_match(match, scripted, 5, ["Eira"]).state.hands["Harry"] == ("red",)
    do(match, "Harry take blue", "Harry take blue")
    assert play_match(match, scripted, 9).state.outcome == "won"


def test_a_paint_that_is_named_with_a_pedestal_is_not_what_is_used():
    assert read_command("use blue paint on pedestal 1", Match(WORLD).known["Harry"]) == Command(
        "use", "pedestal 1", "blue"
    )
