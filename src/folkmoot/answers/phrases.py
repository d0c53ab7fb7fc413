"""Pick out the short text that a claim puts forward."""

import re

from folkmoot.answers.clauses import main_clause
from folkmoot.answers.doubt import ALTERNATIVES
from folkmoot.answers.markup import BOLD, NUMBERED, TEXT_COMMAND, sentences, unstyled, words

YES_OR_NO = re.compile(
    rf"(?!(?-i:{NUMBERED.pattern}))" r"\W{0,3}(yes|no)\b(?:\W*$| ?[,.;:!(—]| - | (?:it|because|since|they|there)\b)",
    re.I,
)
# A "yes" to a peer, or one that leads up to a "but".
NO_VERDICT = re.compile(
    r"\W{0,3}(?:yes|no),? (?:I (?:dis)?agree|you(?:'re| are)|response\b|it (?:looks|seems|appears)\b)", re.I
)
POLAR_QUESTION = re.compile(r"(?:is|are|was|were|do|does|did|can|could|has|have|will|would)\b", re.I)
COPULA = re.compile(r" (?:is|are|was|were|equals|would be) (?:called |known as |named )?")
DESCRIPTION = re.compile(r"(?:the|its|their)\b|[\w ]{1,40}'s |.*\bof\b", re.I)
AGENT = re.compile(r" (?:is|are|was|were) \w+ (?:by|in|on|at) ")
APPOSITION = re.compile(r"(?<=\w), (?:an?|the|one of|located|situated|known|also|who|with|and it)\b.*")
SPEAKS_OF_ITSELF = re.compile(r"(?:I|[Ww]e|[Yy]ou|[Tt]his|[Tt]hat|[Ii]t|[Ll]et|[Hh]ere|[Tt]here)\b")
ELLIPTICAL = re.compile(r"(?:it(?:'s| is)|not|an?)\b|\w+$", re.I)
TRAILING_DATE = re.compile(r" (?:in|around|during|between) (?:the (?:\w+ )?)?\d.*")
NEGATIONS = frozenset({"not", "never", "no", "cannot", "neither", "nor", "non"})
FILLERS = frozenset(
    {"is", "are", "was", "were", "do", "does", "did", "has", "have", "it", "its", "of", "in", "on", "at"}
    | {"by", "to", "that", "which", "what", "who", "there", "indeed", "number", "called", "located"}
)
LONGEST_PHRASE = 8
LONGEST_BARE = 4


def polarity(claim: str, question: str) -> str | None:
    """`Yes` or `No`, if the claim says so or restates a yes-or-no question as a fact."""
    if said := YES_OR_NO.match(claim):
        return None if NO_VERDICT.match(claim) else said[1].capitalize()
    asking = "".join(sentences(question[-500:])[-1:])
    if not POLAR_QUESTION.match(asking) or ALTERNATIVES.search(asking):
        return None
    if NUMBERED.match(claim):  # "Was it 1969?" "No. 1968."
        return "No"
    asked, stated = set(words(asking)) - FILLERS, set(words(claim)) - FILLERS
    # "It is not prime" and "Not prime" leave out the subject, which the question names first.
    subject = set(words(asking)[1:2]) if ELLIPTICAL.match(claim) else set()
    if asked & NEGATIONS or not stated - NEGATIONS or (stated - NEGATIONS) | subject != asked | subject:
        return None
    return "No" if stated & NEGATIONS else "Yes"


def read_phrase(claim: str, question: str, *, stated: bool) -> str | None:
    """The short answer in the claim. One that was not `stated` as the answer must show that it is one."""
    text = main_clause(unstyled(TEXT_COMMAND.sub(r"\1", claim)))
    if said := polarity(text, question):
        return said
    text = APPOSITION.sub("", text)
    if not stated and (SPEAKS_OF_ITSELF.match(text) or "=" in text):
        return None
    bold = BOLD.findall(claim)
    asked = set(words(question[-2000:]))
    if ALTERNATIVES.search(text) and not _is_title(text):
        return None
    if len(bold) == 1 and COPULA.search(text) and bold[0] in text and not set(words(bold[0])) <= asked:
        phrase: str | None = bold[0]
    else:
        phrase = _news(text, asked) or _complement(text, asked, stated)
    if phrase is None and (stated or (len(text.split()) <= LONGEST_BARE and not COPULA.search(text))):
        phrase = text
    phrase = (phrase or "").strip(" \"'*").rstrip(".,:")
    return phrase if words(phrase) and len(phrase.split()) <= LONGEST_PHRASE else None


def _is_title(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == '"' and text.count('"') == 2


def _news(sentence: str, asked: set[str]) -> str | None:
    """What a sentence adds, at one end, to the question's own words."""
    tokens = sentence.split()
    old = [set(words(token)) <= asked | FILLERS | {"the", "a", "an"} for token in tokens]
    fresh = [at for at, known in enumerate(old) if not known]
    if not fresh or NEGATIONS & set(words(sentence)):
        return None
    before, after = " ".join(tokens[: fresh[0]]), " ".join(tokens[fresh[-1] + 1 :])
    if len(set(words(f"{before} {after}")) & asked - FILLERS) < 2:
        return None
    # Splitting at the verb keeps "Mexico City" whole though the question names Mexico.
    for verb in (AGENT.search(sentence), COPULA.search(sentence)):
        if verb and len(before) >= verb.start():
            answer = sentence[verb.end() :].removeprefix("located ").removeprefix("in ")
            return TRAILING_DATE.sub("", answer)
        if verb and len(sentence) - len(after) <= verb.end():
            return sentence[: verb.start()]
    news = tokens[fresh[0] : fresh[-1] + 1]
    if len(news) == 3 and news[1] in {"in", "on", "at"}:  # "fell in 1989", asked as "when did it fall?"
        news = news[2:] if news[0].islower() and not news[2].islower() else news
    return " ".join(news) if len(news) <= LONGEST_BARE and not COPULA.search(sentence) else None


def _complement(sentence: str, asked: set[str], stated: bool) -> str | None:
    """The name or number in "the X of Y is Z", "Z is the X of Y" or "X was made by Z"."""
    verb = AGENT.search(sentence) or COPULA.search(sentence)
    if not verb:
        return None
    left, right = sentence[: verb.start()], TRAILING_DATE.sub("", sentence[verb.end() :])
    named = not right.removeprefix("the ")[:1].islower()
    if (named or stated) and (verb.re is AGENT or DESCRIPTION.match(left) or right[:1].isdigit()):
        return None if right.startswith("not ") else right
    if right.startswith("the ") and left.istitle() and left not in {"It", "This", "That", "There"}:
        return left if not asked or asked & set(words(right)) - FILLERS else None
    return None
