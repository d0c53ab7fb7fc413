"""A person in a member's seat."""

import itertools
from typing import TYPE_CHECKING

from folkmoot.answers import withdraws
from folkmoot.core.member import Member
from folkmoot.core.prompt import Prompt
from folkmoot.core.turn import Place, Reply, Said

if TYPE_CHECKING:
    from folkmoot.core.run import Run

HOW = 'You may give just your answer, or "pass".'
UNREAD = 'No answer could be read in "{said}".'


class PersonSpeaker:
    """Is shown what a model would be. A slip of typing is asked about, and does not cost the person their vote."""

    async def speak(self, run: "Run", member: Member, place: Place, prompt: Prompt, among: int) -> Reply:
        shown = prompt.written()
        heading = prompt.shape[0].heading if len(prompt.shape) == 1 else "Answer"
        asked = f"{shown}\n\n{HOW}"
        for number in itertools.count(1):
            said = await run.words_of(member.name, asked, f"{place.path}/words-{number}")
            passes = said.casefold().strip(" .") == "pass" or withdraws(said)
            text = said if prompt.read(said, False) or passes else f"{heading}: {said}"
            answer = None if passes else prompt.read(text, False)
            if passes or answer is not None:
                break
            asked = f"{shown}\n\n{UNREAD.format(said=said[:200])} {HOW}"
        if not place.aside:
            run.keep(place.path, Said(place, text))
        return Reply(text, answer=answer, is_read=True)
