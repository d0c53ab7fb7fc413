"""What a spreadsheet shows in the place of a value that it could not work out."""

import re
from dataclasses import dataclass, field

UNCALCULATED = "#UNCALCULATED!"  # our own, for a formula whose value was never stored
# A CSV file holds them in the language of the program that saved it.
NAMES = (
    "N/A DIV/0 NAME NULL NUM REF VALUE SPILL CALC FIELD BLOCKED CONNECT BUSY UNKNOWN EXTERNAL PYTHON GETTING_DATA",
    "ERROR UNCALCULATED",  # Google Sheets, and the above
    "NV BEZUG WERT ZAHL ÜBERLAUF KALK",  # German
    "NOM NUL NOMBRE VALEUR",  # French
    "N/D VALOR NULO NÚM NOME RIF VALORE",  # Spanish, Portuguese and Italian
    "N/B DEEL/0 NAAM LEEG GETAL VERW WAARDE",  # Dutch
    "SAKNAS I/T DIVISION/0 REFERENS REFERENCE VÄRDEFEL VÆRDI VERDI NAMN NAVN",  # Swedish, Danish and Norwegian
    "DZIEL/0 NAZWA LICZBA ADR ARG",  # Polish
    "Н/Д ДЕЛ/0 ИМЯ ПУСТО ЧИСЛО ССЫЛКА ЗНАЧ",
)
# Without its "!" or "?", a word such as #VALUE may be a hashtag. "Err:502" is LibreOffice's.
ERROR_VALUE = re.compile(
    rf"#[¡¿]?(?:{'|'.join(' '.join(NAMES).split())})[!?]|#(?:N/[ADB]|NV|I/T|Н/Д|GETTING_DATA)|Err:5\d\d",
    re.IGNORECASE,
)
MOST_NAMED = 20  # rows


def is_error_value(text: str) -> bool:
    """Whether a cell's whole text is an error such as #N/A or #REF!."""
    return ERROR_VALUE.fullmatch(text.strip()) is not None


def described(error: str) -> str:
    """An error value as a message names it."""
    if error == UNCALCULATED:
        return "a formula with no stored value; open the file in a spreadsheet program and save it"
    return f"the spreadsheet error {error}"


@dataclass
class ErrorRows:
    """The rows that were left out for holding an error value."""

    count: int = 0
    named: list[str] = field(default_factory=list)
    any_uncalculated: bool = False

    def add(self, place: str, error: str) -> None:
        self.count += 1
        self.any_uncalculated |= error == UNCALCULATED
        if len(self.named) < MOST_NAMED:
            self.named.append(f"{place} ({error})")

    @property
    def warnings(self) -> list[str]:
        """One that names them, or none."""
        more = f", and {self.count - len(self.named):,} more" * (self.count > len(self.named))
        advice = f" {UNCALCULATED} is {described(UNCALCULATED)}." * self.any_uncalculated
        return [f"Rows with a spreadsheet error were left out: {', '.join(self.named)}{more}.{advice}"] * bool(
            self.count
        )
