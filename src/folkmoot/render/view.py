"""What is shown of a verdict, a run or a report. `terminal`, `markdown` and `html` each render these same values."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_detail: bool = False  # which a terminal leaves out


@dataclass(frozen=True)
class Items:
    title: str
    lines: Sequence[str]
    is_detail: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[list[str]]  # the header first


@dataclass(frozen=True)
class Plot:
    title: str
    svg: str  # as `plots` returns it


@dataclass(frozen=True, kw_only=True)
class Report:
    """The result of a job."""

    title: str
    summary: str = ""
    warnings: Sequence[str] = ()
    caveats: Sequence[str] = ()  # on how to read its figures
    blocks: Sequence[Paragraph | Items | Table | Plot] = ()
    spent: str = ""

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def plots(self) -> list[Plot]:
        return [block for block in self.blocks if isinstance(block, Plot)]


@dataclass(frozen=True)
class Source:
    member: str
    round: int
    quote: str = ""  # its sentence that is nearest to the claim


@dataclass(frozen=True)
class Claim:
    text: str
    end: int  # its place in the part's text
    sources: Sequence[Source]


@dataclass(frozen=True)
class Part:
    heading: str
    text: str  # Markdown
    claims: Sequence[Claim] = ()


@dataclass(frozen=True)
class Field:
    """One fact of a verdict, as a labelled line. A page shows its `part`, which is the same at full length."""

    label: str
    text: str
    part: Part | None = None


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    meaning: str
    text: str  # the two, as one line


@dataclass(frozen=True, kw_only=True)
class VerdictView:
    run_id: str
    headline: str  # the answer as it was given, or why there is none
    is_answered: bool
    is_waiting: bool
    is_prose: bool  # its answer is Markdown, and no value or code
    is_short: bool  # enough to be set large
    lead: Sequence[Field]  # the answer, or what stands in its place
    figures: Sequence[Figure]
    usage: Figure  # with no value if nothing was called
    crux: Sequence[Field]
    dissent: Sequence[Field]
    findings: Sequence[Field]
    explanation: Field
    changes: Sequence[str]  # of members' votes
    votes_svg: str
    failures: Sequence[tuple[str, str]]  # who, and with what error
    warnings: Sequence[str]
    next_step: str  # a command
    seats: Sequence[str]  # which give members their colours

    @property
    def all_figures(self) -> list[Figure]:
        return [figure for figure in (*self.figures, self.usage) if figure.value]

    @property
    def parts(self) -> list[Part]:
        """In the order of a page: the answer first, if there is one."""
        fields = (*self.lead, *self.crux, *self.dissent, *self.findings, self.explanation)
        return [field.part for field in fields if field.part]


@dataclass(frozen=True)
class TurnView:
    """A member's turn; or, with no `round`, something that happened beside the turns, such as a tool call."""

    title: str
    text: str
    round: int | None = None
    answer: str | None = None
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class RunView:
    title: str
    question: str
    asked: Sequence[str]  # the question in full, and each later remark
    verdict: VerdictView | None
    rounds: Sequence[tuple[str, Sequence[TurnView]]]  # each under its heading
    seats: Sequence[str]
