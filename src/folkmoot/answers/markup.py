"""See through Markdown and LaTeX to sentences and words."""

import re
import unicodedata

LOOKALIKES = str.maketrans(
    {"−": "-", "–": "-", "‑": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "：": ":"}
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
)
EMPHASIS = re.compile(r"(?<![\w)*])\*++(?=\S)|(?<=[^\s*])\*++(?![\w(])|(?<!\S)\*{2,}+|`")
UNDERSCORED = re.compile(r"(?<!\w)(_{1,2})(?![a-z]++__)([^_\n]{1,200})\1(?!\w)")
BOLD = re.compile(r"(?<![a-zA-Z0-9)])\*\*(?=\S)([^*\n]{1,200})\*\*(?!\d)")
LINE_PREFIX = re.compile(r"^\s*+(?:#++\s++|[-*•+]\s++|\d{1,2}[.)]\s++(?=\S))")
TEXT_COMMAND = re.compile(r"\\(?:text(?:bf|it|rm)?|math(?:rm|bf)|mbox|boxed)\s?\{([^{}]{0,200})\}")
MATH_DELIMITER = re.compile(r"(?<!\\)\\[()\[\]]|(?<!\\)\$")
MATH_SPACE = re.compile(r"(?<!\\)\\[,;: ]|\\q?quad")
MATH_LAYOUT = re.compile(r"\\!|\\(?:left|right|displaystyle)(?![a-z])")
# The "No." of "No. 10" and "No. 10 Downing Street", but not that of "No. 221 is not prime."
_ITS_NUMBER = r"""[ ]\d++(?:[ ][A-Z][a-z]|[*_"]*+(?:[.,;]?\s*+$|[.,;][ ](?!\d)))"""
NUMBERED = re.compile(rf"\W{{0,3}}No\.{_ITS_NUMBER}")
SENTENCE_BREAK = re.compile(
    rf"""
    (?: (?<=[.!?]) | (?<=[.!?]\*\*) )
    (?<!\b[A-Z]\.) (?<!\b(?:Mr|Ms|Dr|St|Mt|vs)\.) (?<!Mrs\.) (?<!e\.g\.) (?<!i\.e\.) (?<!pprox\.)
    (?! (?<=\bNo\.) {_ITS_NUMBER} )
    [ \t]++ (?![a-z])
    | (?<=\b[A-Z]\.) [ ] (?=(?:The|It|This|That|So|But|However|Wait|Actually|I|We|Therefore|Option)\b)
    """,
    re.X,
)
WORD = re.compile(
    r"""
    (?: (?<!\w) -?\.? (?=\d) )?                # a number keeps its sign
    \w [\w\u0900-\u0963\u0970-\u0eff\u3099\u309a]*+  # \w leaves out the vowel and voicing marks of Asia
    (?>(?: (?<=\d)[./:]\d++ )*) (?: \++ | \# | -(?!\S) )?
    | [<>≤≥≠]
    """,
    re.X,
)
MONEY = re.compile(r"([$€£]\d[\d.,]{0,20}+)(?: ?(?=[mb]n))?(?=[MB]|[mb]n|m\b)([mMbB])n?\b(?!\$)")
ACCENT = re.compile(r"[\u0300-\u036f]")
ARTICLES = frozenset({"a", "an", "the"})


def unstyled(text: str) -> str:
    """The text on one line, without emphasis."""
    text = UNDERSCORED.sub(r"\2", BOLD.sub(r"\1", text.translate(LOOKALIKES)))
    return " ".join(EMPHASIS.sub("", text).split())


def plain(text: str) -> str:
    """The text on one line, without emphasis, dollar signs or LaTeX that only affects layout."""
    text = MONEY.sub(lambda sum_: f"{sum_[1]} {'m' if sum_[2] in 'mM' else 'b'}illion", text)
    text = MATH_DELIMITER.sub("", MATH_LAYOUT.sub("", MATH_SPACE.sub(" ", text)))
    text = TEXT_COMMAND.sub(r"\1", TEXT_COMMAND.sub(r"\1", text))
    return unstyled(text.replace("\\$", "").replace("\\%", "%").replace("{,}", ","))


def sentences(text: str) -> list[str]:
    """Each sentence or line that holds a letter or digit, without its bullet."""
    parts = (part for line in text.splitlines() for part in SENTENCE_BREAK.split(LINE_PREFIX.sub("", line)))
    return [part.strip() for part in parts if any(map(str.isalnum, part))]


def words(text: str) -> tuple[str, ...]:
    """The words, without case, accents, articles or punctuation. `C++` and `-5` keep their signs."""
    folded = ACCENT.sub("", unicodedata.normalize("NFKD", text.translate(LOOKALIKES))).casefold()
    found: list[str] = WORD.findall(folded.replace("n't", " not").replace("'", ""))
    # A last "a" is a name, as in "vitamin A".
    return tuple([word for word in found[:-1] if word not in ARTICLES] + found[-1:])
