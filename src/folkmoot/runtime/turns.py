"""One member's turn: its reply, after any tools that it calls and any colleagues that it asks."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from folkmoot.answers.chances import chance_text
from folkmoot.answers.novelty import closest
from folkmoot.answers.signals import Signal, read_signals, stated_confidence
from folkmoot.models.chat import Message, ProviderReply, Text, ToolCall, ToolResult, fenced
from folkmoot.runtime.choice_prompt import YES
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.limits import LimitReached
from folkmoot.runtime.model_speaker import ModelSpeaker
from folkmoot.runtime.tool_calls import ToolCalls
from folkmoot.types.config import Member
from folkmoot.types.events import Aside, AskedAgain
from folkmoot.types.prompt import Prompt, PromptMessage, Quote, shorten, stated
from folkmoot.types.turn import Reply, Turn, TurnPlace
from folkmoot.types.verdict import Failure, Reference

MOST_ASKS = 2  # in one turn
DEEPEST = 2  # a colleague who is asked may ask one more

PRIVATE = "What only you know"
REMARK = "The person who asked adds this, which you must take into account"
SEEN = "If you cannot see the image, do not guess: say that you are unsure."
UNSEEN = "You cannot see images, so you have not been shown it. Do not guess at what it shows."
GO_ON = "Now do what you were asked to do."
UNCLEAR = "the reply held no clear answer."
DIRECTORY = (
    "You have colleagues in these fields: {fields}. "
    'If you need one, add a line "Ask FIELD: your question", and you will be given the reply. '
    'If you are in doubt, add a line "Unsure: about what".'
)
CONSULTED = "Your colleague is working on the task above. Answer only what it asks you, briefly."
NO_MORE = "Make no further request."


async def take_turn(
    context: RunContext, member: Member, prompt: Prompt, place: TurnPlace, among: int = 1
) -> Turn | None:
    """One member's turn, or `None` if a limit kept it from being asked."""
    return await _TurnTaker(context, member, place, among, place).take(prompt)


async def ask_aside(
    context: RunContext, candidates: Sequence[Member], prompt: Prompt, number: int, path: str
) -> Turn | None:
    """The turn, if it can be read, of the first candidate that does not fail. It is no part of the round `number`."""
    for member in (m for m in candidates if not (context.has_dismissed(m) or context.budget.reached)):
        place = TurnPlace(f"round-{number}/{path}/{quote(member.name, safe='')}", member.name, number, path, aside=True)
        turn = await take_turn(context, member, prompt, place)
        if turn and turn.error:
            context.failures.add(Failure(turn.member, turn.error, turn.fault))
            context.note(place.path, Aside(number, None, f"{turn.member} failed", turn.error))
        elif turn:
            return turn if turn.answer is not None else None
    return None


class _TurnTaker:
    """`host` is the turn in the round under which all this is shown. `askers` are waiting for this member."""

    def __init__(
        self,
        context: RunContext,
        member: Member,
        place: TurnPlace,
        among: int,
        host: TurnPlace,
        askers: tuple[Member, ...] = (),
    ) -> None:
        self._context, self._member, self._place, self._among = context, member, place, among
        self._host, self._askers = host, askers
        self._turn: Turn | None = None
        self._replies = self._asks = self._remarks = 0
        speaker = context.speakers[member]
        self._tools = speaker.tools if isinstance(speaker, ModelSpeaker) else {}
        self._tool_calls = ToolCalls(context, self._tools, place, self._note)
        self._sources: list[Reference] = []  # that its replies cite
        self._hooks = context.hooks.for_turn(member, place, self._note) if context.hooks else None

    async def take(self, prompt: Prompt) -> Turn | None:
        context, member, hooks = self._context, self._member, self._hooks
        agents = {
            tool.name for tool in prompt.tools
        }  # which the agent runs, and whose names come before the member's own
        own = [tool.spec for name, tool in self._tools.items() if prompt.is_free and name not in agents]
        own = own if prompt.tool_choice == "auto" else []
        tools = [*agents, *(tool.name for tool in own)]
        is_held = bool(prompt.shape) and member.is_embedded  # to a form that has no room for a signal
        may_ask = prompt.may_consult and len(self._askers) < DEEPEST and member.is_model and not is_held
        busy = {member, *self._askers}
        colleagues = [m for m in context.members if m not in busy and not m.only_votes] if may_ask else []
        offered = directory(colleagues) if colleagues else []
        if not prompt.is_bare:
            prompt = await hooks.before_prompt(prompt) if hooks else prompt
            prompt = await self._remarked(prompt) if context.scope.control.remarks else prompt
            prompt = self._briefed(prompt, offered)
        if own or (member.web_search and prompt.is_free):
            prompt = replace(prompt, tools=(*prompt.tools, *own), web_search=member.web_search)
        ending = prompt.ending
        if (tools and not member.is_embedded) or prompt.web_search or offered or (hooks and hooks.takes_requests):
            prompt = replace(prompt, ending=None)  # a reply may be a request, and no answer
        suffix = "after"
        reply = await self._hear(prompt, suffix)
        while reply and reply.error is None and not reply.is_read:
            assert self._turn is not None
            text, signals = read_signals(self._turn.text, tools, prompt.texts) if prompt.is_free else ("", [])
            text = text if tools or may_ask else self._turn.text
            written = [ToolCall(f"call_{self._replies}", s.to, s.text or "{}") for s in signals if s.kind == "call"]
            calls = reply.calls or tuple(written)
            self._turn = replace(self._turn, answer=None if calls else prompt.read(text, reply.cut))
            if calls and agents and not any(call.name == tool.name for call in calls for tool in own):
                self._turn = replace(
                    self._turn, calls=calls, text=Message("assistant", [Text(reply.text), *reply.calls]).written
                )
                break
            if reply.starved or (calls and prompt.tool_choice == "none"):
                break
            if calls:
                prompt, suffix = await self._with_results(prompt, reply, calls), "after"
                reply = None if context.budget.reached else await self._hear(prompt, suffix)
                continue
            heard = [told for signal in signals if (told := await self._route(signal, colleagues))]
            heard += await hooks.answer_requests() if hooks else []
            if heard and context.budget.reached:
                break
            if heard:
                spent = self._asks == MOST_ASKS or bool(hooks and hooks.is_used_up)
                prompt, suffix = prompt.followed_by(reply.text, *heard, f"{GO_ON} {NO_MORE * spent}".strip()), "after"
            elif self._turn.answer is None and prompt.reask:
                if not self._place.aside:
                    context.emit(AskedAgain(member.name, prompt.fault))
                prompt, suffix = replace(prompt.followed_by(reply.text, prompt.reask), reask=None), "again"
            else:
                if self._turn.answer is None and (prompt.schema or not reply.cut):
                    await self._clarify(
                        replace(
                            prompt,
                            ending=ending and replace(ending, is_alone=True),
                            tool_choice="none" if prompt.tools else "auto",
                            web_search=False,
                        ),
                        reply.text,
                    )
                break
            reply = await self._hear(prompt, suffix)
        if self._remarks and self._turn and self._turn.error is None:
            context.heard[member.name] = self._remarks
        if prompt.question and self._turn and self._turn.answer and member.is_model and self._turn.probability is None:
            said = None if prompt.question.form.kind == "probability" else stated_confidence(self._turn.text)
            self._turn = self._turn if said is None else replace(self._turn, probability=said)
        if self._turn and (sources := (*self._tool_calls.sources, *self._sources)):
            self._turn = replace(self._turn, sources=sources)
        if hooks and self._turn:
            hooks.after_turn(self._turn, prompt)
        return self._turn

    async def _clarify(self, prompt: Prompt, said: str) -> None:
        """Ask once for the answer alone. The first reply stays as the member's reasoning."""
        first, clarification = self._turn, prompt.clarification
        if first is None or clarification is None or not (request := clarification.request(said)):
            return
        steps, path = self._context.steps, self._place.path
        if steps.went_on_after(path) and not steps.has_under(f"{path}/again-{self._replies}"):
            return  # an earlier release did not ask, and what followed rests on the reply as it stood
        if not self._place.aside:
            self._context.emit(AskedAgain(self._member.name, UNCLEAR))
        reply = await self._hear(prompt.followed_by(said, request), "again")
        if reply is None or reply.error is not None or self._turn is None:
            return
        second = self._turn.text
        answer = reply.answer if reply.is_read else clarification.answer_in(first.text, second, reply.cut)
        text = second if second == first.text else f"{first.text}\n\n{second}"
        self._turn = replace(self._turn, text=text, answer=answer)

    async def _remarked(self, prompt: Prompt) -> Prompt:
        """The prompt with what a person has put in since the question, for everyone or for this member."""
        context, name = self._context, self._member.name
        remarks = await context.remarks_before(self._place.path)
        meant = [(at, remark.text) for at, remark in enumerate(remarks) if remark.to in (None, name)]
        if prompt.is_free and not self._place.aside and meant:
            if new := [text for at, text in meant if at >= context.heard.get(name, 0)]:
                self._note(self._place.path, "is told your remark", "\n".join(new))
            self._remarks = len(remarks)
        return prompt.led_by([fenced(REMARK, text) for _, text in meant]) if meant else prompt

    def _briefed(self, prompt: Prompt, colleagues: list[str]) -> Prompt:
        """The prompt with the asker's system prompt and images, and with what is this member's alone.

        `colleagues` is their `directory`.
        """
        question, documents = self._context.question, self._context.private_to(self._member)
        if not (documents or colleagues or question.system or question.documents):
            return prompt
        private = [fenced(PRIVATE + (f", from {each.name}" if each.name else ""), each.text) for each in documents]
        prompt = replace(prompt, system=question.system).between(private, colleagues)
        if not (images := [each.image for each in question.images if each.stated in prompt.texts]):
            return prompt
        return prompt.between([SEEN], []).showing(images) if self._member.sees else prompt.between([UNSEEN], [])

    async def _hear(self, prompt: Prompt, suffix: str) -> Reply | None:
        """One more reply, which becomes the turn so far. `None` if a limit kept it from being asked for."""
        context, member, place, before = self._context, self._member, self._place, self._turn
        if self._replies:
            place = replace(place, path=f"{place.path}/{suffix}-{self._replies}")
        self._replies += 1
        try:
            reply = await context.speakers[member].speak(context, member, place, prompt, 1 if before else self._among)
        except LimitReached as reached:
            context.budget.reach(reached.limit)
            return None
        if reply.distribution and prompt.question and prompt.question.kind == "probability":
            chance = chance_text(round(reply.distribution.get(YES, 0.0), 3))
            reply = replace(reply, answer=chance, probability=None, distribution=None)
        if reply.lasting:
            context.dismiss(member)
        if reply.cut:
            context.warnings[f"A reply by {member.name} was cut off by the cap on output tokens."] = "cut_off"
        usage, seconds = reply.usage, reply.seconds
        if before:
            usage, seconds = before.usage + usage, before.seconds + seconds
        text = await self._hooks.after_reply(reply, prompt, place) if self._hooks else reply.text
        self._turn = Turn(
            member.name,
            place.round,
            text,
            reply.answer,
            reply.error,
            usage,
            seconds,
            fault=reply.fault,
            probability=reply.probability,
            distribution=reply.distribution,
            calls=reply.calls if reply.is_read else (),
            tool_chances=reply.tool_chances,
        )
        step = context.steps.prefix + place.path
        self._sources += [
            Reference(each.title, each.url, (member.name,), step, each.excerpt) for each in reply.citations
        ]
        self._sources += [replace(each, members=(member.name,), label="") for each in reply.sources]
        return reply

    async def _with_results(self, prompt: Prompt, reply: Reply, calls: Sequence[ToolCall]) -> Prompt:
        """The prompt, followed by the member's calls and by their results."""
        results = [ToolResult(call.id, call.name, await self._tool_calls.result_of(call)) for call in calls]
        said = (Quote(reply.text),) if reply.calls and reply.text else ()
        called = PromptMessage("assistant", said, (*calls, *[ProviderReply(reply.original)] * bool(reply.original)))
        is_last = self._tool_calls.is_used_up
        go_on = (f"{GO_ON} {NO_MORE}",) if is_last else ()
        conversation = (*prompt.conversation, called, PromptMessage("user", go_on, tuple(results)))
        return replace(prompt, conversation=conversation, tool_choice="none" if is_last else "auto")

    async def _route(self, signal: Signal, colleagues: list[Member]) -> Quote | None:
        context, colleague = self._context, addressee(signal, colleagues) if self._asks < MOST_ASKS else None
        if colleague is None:
            if signal.kind == "unsure":
                self._note(self._place.path, "is unsure", signal.text)
                context.warnings[f"{self._member.name} was unsure: {shorten(signal.text, 200)}"] = "unsure"
            return None
        self._asks += 1
        place = replace(self._place, path=f"{self._place.path}/ask-{self._asks}", member=colleague.name, aside=True)
        self._note(place.path, f"{'is unsure, and ' * (signal.kind == 'unsure')}asks {colleague.name}", signal.text)
        conversation = (
            PromptMessage("user", (*stated(context.question), Quote(signal.text, "A colleague asks"), CONSULTED)),
        )
        taker = _TurnTaker(context, colleague, place, 1, self._host, (*self._askers, self._member))
        turn = await taker.take(Prompt(conversation, lambda text, _: text or None, may_consult=True, about=signal.text))
        if turn is None:
            return Quote("")
        assert self._turn is not None
        self._turn = replace(self._turn, usage=self._turn.usage + turn.usage, seconds=self._turn.seconds + turn.seconds)
        if turn.error:
            context.failures.add(Failure(colleague.name, turn.error, turn.fault))
        taker._note(place.path, "failed" if turn.error else "replies", turn.error or turn.text)
        return Quote(turn.answer or "(No reply could be had.)", "Your colleague replies")

    def _note(self, path: str, action: str, text: str) -> None:
        self._context.note(path, Aside(self._host.round, self._host.member, f"{self._member.name} {action}", text))


def directory(colleagues: Sequence[Member]) -> list[str]:
    """By expertise alone, as members are never told each other's names."""
    fields = sorted({member.expertise for member in colleagues if member.expertise})
    return [DIRECTORY.format(fields="; ".join(fields))] if fields else []


def addressee(signal: Signal, colleagues: Sequence[Member]) -> Member | None:
    """The colleague that is named, or else the one whose expertise is nearest to what is asked for or doubted."""
    named = (member for member in colleagues if member.name.casefold() == signal.to.casefold())
    nearest = closest(signal.to or signal.text, [member.expertise for member in colleagues])
    return next(named, None if nearest is None else colleagues[nearest])
