"""What a script makes of all that has been said, and what it answers. Where it is in doubt, it asks."""

import re
from dataclasses import dataclass

from folkmoot.game.generation import unmakeable_colours
from folkmoot.game.observation import Knowledge, Message
from folkmoot.game.statements import Statement, casts_doubt, is_errand, statements_in, words_in

CHECKING = "{reader}, do you mean that {pedestal} needs {colour}?"
NOT_UNDERSTOOD = 'I did not understand that. I understand only what a pedestal needs, as in "Pedestal 1 needs COLOUR".'
_CHECKING = re.compile(r"(?P<reader>\w+), do you mean that (?P<pedestal>pedestal \d) needs (?P<colour>\w+)\?")
_POLITE = "(?:(?:ok|okay|please|sorry|thanks|thank you|hi|hello|hey|great|good|nice|cool|done) ?)*"
_YES = re.compile(
    f"{_POLITE}(?:(?:y|yes|yeah|yep|yup|sure|exactly|(?:thats |that is )?(?:right|correct)|i do|it does) ?)+{_POLITE}"
)
_STOP = re.compile(f"{_POLITE}(?:(?:no|nope|stop|wait|hold on|hang on|dont|wrong|not that|not yet) ?)+{_POLITE}")


@dataclass(frozen=True)
class Response:
    words: str = ""
    is_unclear: bool = False  # nothing could be made of the message


class Understanding:
    """Only a pedestal's reader is believed about it. One who reads only one need not number it.

    Attributes:
        colours: What each pedestal has been said to need.
        responses: One for each message.
    """

    def __init__(self, known: Knowledge) -> None:
        self.colours: dict[str, str] = {}
        self._known, self._readers = known, {each.name: each.reader for each in known.of_kind("pedestal")}
        self._checking: dict[str, tuple[str, str]] = {}  # by reader, the pedestal and colour that it was asked about
        self.responses = [self._hear(message) for message in known.messages]

    def untold(self, reader: str) -> list[str]:
        """Its pedestals whose colours are still wanted."""
        return [each for each in self._read_by(reader) if each not in (*self.colours, *self._known.sight.filled)]

    def possible_colours(self, reader: str) -> list[str]:
        return unmakeable_colours(self._known.briefing.palettes[reader])

    def _read_by(self, reader: str) -> list[str]:
        return [pedestal for pedestal, its_reader in self._readers.items() if its_reader == reader]

    def _hear(self, message: Message) -> Response:
        """Only a person is answered, or can take a colour back by saying something unclear."""
        speaker, briefing = message.speaker, self._known.briefing
        names, is_person = tuple(briefing.palettes), speaker in self._known.people
        if not is_person and (check := _CHECKING.fullmatch(message.text)):
            self._checking[check["reader"]] = check["pedestal"], check["colour"]
            return Response()
        said = " ".join(words := words_in(message.text, names))
        if re.fullmatch(_POLITE, said):
            return Response('Say "yes" or "no".' * (speaker in self._checking))
        checked = self._checking.pop(speaker, None)
        if statements := statements_in(message.text, names, mixes=briefing.hands > 1):
            return Response(" ".join(dict.fromkeys(self._take(speaker, each) for each in statements)) * is_person)
        if not is_person:
            return Response()
        if _YES.fullmatch(said):
            is_confirmed = checked and "?" not in message.text and checked[0] in self._read_by(speaker)
            return Response(self._believe(*checked) if checked and is_confirmed else "")
        if _STOP.fullmatch(said) and self._read_by(speaker):
            for pedestal in [checked[0]] if checked else self._read_by(speaker):
                self.colours.pop(pedestal, None)
            return Response("Then I will wait until you tell me the colour.")
        return self._in_doubt(speaker, words)

    def _take(self, speaker: str, statement: Statement) -> str:
        own, colour, briefing = self._read_by(speaker), statement.colour, self._known.briefing
        if statement.number is None and briefing.pedestals > len(briefing.palettes) and own:
            for pedestal in (each for each in own if statement.is_denied and self.colours.get(each) == colour):
                del self.colours[pedestal]
            return "Which pedestal do you mean? Give its number too."
        pedestal = f"pedestal {statement.number}" if statement.number else next(iter(own), "")
        if pedestal not in own:
            reader = self._readers.get(pedestal)
            return f"Only {reader} can know that." if reader else "I have found no such pedestal of yours so far."
        earlier = self.colours.get(pedestal)
        if statement.is_denied:
            if earlier == colour:
                del self.colours[pedestal]
            return f"I will not use {colour} on {pedestal}."
        if colour not in self.possible_colours(speaker):
            return f"You can make {colour} yourself, so {pedestal} cannot need it."
        if earlier not in (None, colour) and not (statement.number or statement.is_correction):
            del self.colours[pedestal]
            return CHECKING.format(reader=speaker, pedestal=pedestal, colour=colour)
        return self._believe(pedestal, colour)

    def _believe(self, pedestal: str, colour: str) -> str:
        self.colours[pedestal] = colour
        return f"Understood: {colour}, for {pedestal}."

    def _in_doubt(self, speaker: str, words: list[str]) -> Response:
        """What it believed is given up if the message may take that back, or names another colour."""
        known, is_doubtful = self._known, casts_doubt(words)
        named = [colour for colour in self.possible_colours(speaker) if colour in words]
        is_fetching = known.briefing.hands > 1 and is_errand(words)
        told = [each for each in self._read_by(speaker) if each in self.colours and each not in known.sight.filled]
        given_up = [each for each in told if is_doubtful or (set(named) - {self.colours[each]} and not is_fetching)]
        for pedestal in given_up:
            del self.colours[pedestal]
        if len(named) == 1 and not is_doubtful and len(untold := self.untold(speaker)) == 1:
            return Response(CHECKING.format(reader=speaker, pedestal=untold[0], colour=named[0]))
        if given_up:
            return Response("I did not understand that, so I will wait until you tell me the colour again.")
        clues = [
            f"{name.capitalize()} needs {colour}."
            for name, colour in known.sight.clues.items()
            if name not in known.sight.filled
        ]
        if clues and not named and {"what", "whats", "which"} & {*words} and {"pedestal", "colour", "color"} & {*words}:
            return Response(" ".join(clues))
        return Response(NOT_UNDERSTOOD, is_unclear=True)
