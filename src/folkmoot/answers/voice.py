"""Tell a member's own claims from echoes, quotations and run-ons."""

import re

from folkmoot.answers.markup import sentences, words

NEW_QUESTION = re.compile(
    r"""
    ^[ \t#*]*+ (?: (?:New[ ]|Next[ ])? (?:Question|Q|Problem|Exercise) [ ]?\d*+ | User | Human ) \**+:
    | ^The[ ]following[ ]are[ ]multiple[ ]choice
    | <\|(?:im_start|im_end|endoftext|eot_id|user)\|> | \[INST\]
    """,
    re.M | re.X,
)
PREAMBLE = re.compile(r"(?:[^\n]{0,120}:|\#[^\n]{0,80}|(?:Let|Okay|OK|Sure|I'll|I will)\b[^\n.\d]{0,80}\.?)")
PEER = r"(?:response|member|agent|peer|position|model|expert|solution|colleague)"
REPORTS = r"""(?: says? | said | claim(?:s|ed)? | argue[sd]? | states | stated | wrote | writes | thinks
    | thought | believe[sd] | suggest(?:s|ed)? | conclude[sd] | answered | chose | picked | got | gave
    | gives | insists? | propose[sd] | assert(?:s|ed)? | think | believe | found | gets )"""
NOT_OWN = re.compile(
    rf"""
    \b{PEER}s? [ ] (?-i:[A-Z]{{1,2}}|\d+) \b (?: 's | [ ](?:\w+[ ])?{REPORTS}\b | (?![^,]*+,[ ]) )
    | \baccording[ ]to[ ](?:the[ ])?(?:other[ ])?{PEER}
    | \b(?: {PEER}s? | others? | they | some(?:one)? | people | you | question | prompt ) [ ]
        (?:\w+[ ])? {REPORTS} \b
    | \b(?-i:[A-HJ-Z]) [ ] {REPORTS} \b
    | \b(?: their | his | her | (?<!is[ ])(?<!'s[ ])your | {PEER}'s | others?'?s?
          | previous | earlier | initial | original | first | wrong | incorrect | tempting | naive )
        [ ] (?:final[ ])? (?=answer|$)
    | \bI[ ] (?:initially|first|previously|originally|earlier) | \bI[ ](?:had[ ])?(?:thought|said)\b
    | \b(?: (?:do[ ]not|don't)[ ](?:think|believe|agree) | disagree[ ]that | doubt[ ]that
          | (?:might|may|could)[ ](?:think|say|assume) | (?:claim|idea)[ ]that )
    | \b(?: if | whether | unless | suppos(?:e|ing) | assum(?:e|ing) ) \b [^,]{{0,20}} $
    """,
    re.I | re.X,
)
OWN_AGAIN = re.compile(
    r"\b(?:but|however|yet|so|therefore|thus|hence|actually|instead|my|correctly"
    r"|I (?:now |still |also )?(?:think|believe|agree|maintain|get|find)"
    r"|(?:is|are) (?:right|correct|wrong|incorrect|mistaken))\b|;",
    re.I,
)
AGREEMENT = re.compile(r"\b(?:I (?:now |also )?(?:agree|concur)|like|as)\b[^.]{0,40}$", re.I)
ENDORSEMENT = re.compile(r"\b(?:and I agree|(?:which|that) is (?:right|correct))\b", re.I)
REJECTION = re.compile(
    r"^[^.]{0,40}?\b(?:(?:which|that|this|but that|but this)(?: is|'s)|(?<=[\d)\"] )is) "
    r"(?:wrong|incorrect|mistaken|not (?:right|correct))\W*(?:$|because|since)",
    re.I,
)
INTRODUCES_QUOTE = re.compile(
    rf"(?:\b{PEER}[ ](?:[A-Z]{{1,2}}|\d+)(?:[ ]{REPORTS})?|\b(?:wrote|said|says))\**:\**\s*$", re.I | re.X
)
LOOK_BACK = 200


def without_echo(text: str, question: str) -> str:
    """The text without copies of the question, or of those of its parts that look like an answer."""
    question = question.strip()
    # A question of a word or two, such as "2+2", is part of many an honest answer.
    if len(question.split(maxsplit=3)) > 3 or "answer" in question.casefold():
        text = text.replace(f"Question: {question}", "").replace(question, "")
    asked = {_squeezed(line) for line in question.splitlines()} | set(map(_squeezed, sentences(question)))
    asked.discard("")
    lines = text.split("\n")
    echoed = [_squeezed(line) in asked for line in lines]
    # One line alone may be an honest "Answer: 7" or "B. Paris"; next to another it is an echo.
    beside = [False, *echoed, False]
    return "\n".join(line for at, line in enumerate(lines) if not (echoed[at] and (beside[at] or beside[at + 2])))


def _squeezed(line: str) -> str:
    return " ".join(line.casefold().split()).removeprefix("question: ")


def without_run_on(text: str, question: str) -> str:
    """The text up to where a base model starts a question of its own."""
    asked = set(words(question))
    for count, heading in enumerate(NEW_QUESTION.finditer(text)):
        before = text[: heading.start()].strip()
        posed = set(words(text[heading.end() : heading.end() + LOOK_BACK].strip().partition("\n")[0]))
        restates = bool(posed) and posed <= asked and "answer" not in before.casefold()
        if count or (before and not restates and not PREAMBLE.fullmatch(before)):
            return text[: heading.start()] + "\n"
    return text


def is_reported(lead: str) -> bool:
    """Whether what follows these opening words is someone else's claim, an old one, or a supposition."""
    marks = list(NOT_OWN.finditer(lead))
    if not marks:
        return False
    last = marks[-1]
    return not (OWN_AGAIN.search(lead, last.end()) or AGREEMENT.search(lead, 0, last.start()))


def is_own(text: str, start: int, claim: str) -> bool:
    """Whether the writer stands behind the claim that is introduced at `start`."""
    above, _, line = text[max(0, start - LOOK_BACK) : start].rpartition("\n")
    if line.lstrip().startswith(">") or REJECTION.search(claim):
        return False
    if not any(map(str.isalnum, line)):
        return not INTRODUCES_QUOTE.search(above[-60:])
    lead = sentences(line + "X")[-1][:-1]
    in_quotes = line.count('"') % 2 == 1 and '"' in claim and '": ' not in line
    return bool(ENDORSEMENT.search(claim)) or not (in_quotes or is_reported(lead))
