"""The engine's grammar (GBNF) for a reply of exactly the lines that were asked for."""

import json
from collections.abc import Sequence

from folkmoot.models.chat import Line

# A sentence has up to 50 words, and the stop in "3.5" ends none. Code holds no fence.
RULES = r"""
sentence ::= word (" " word){0,49} [.!?]
word ::= [^\n .!?]+ ("." [^\n .!?]+)*
name ::= [A-Z] [a-z]{2,11}
phrase ::= [A-Za-z] [A-Za-z'-]{1,20} (","? " " [A-Za-z] [A-Za-z'-]{0,20}){0,5}
code ::= ("`"? [^`])+"""


def grammar(shape: Sequence[Line]) -> str:
    return "root ::= " + r' "\n" '.join(map(_rule, shape)) + RULES


def _rule(line: Line) -> str:
    start = _literal(f"{line.heading}: {line.opening}".strip() if line.heading else line.opening)
    if line.options:
        option = f"({' | '.join(map(_literal, line.options))})"
        return f'{start} " " ' + ' " > " '.join([option] * line.picks)
    match line.form:
        case "prose":
            return f'{start} (" " sentence){{1,{line.sentences}}}'
        case "question":
            return f'{start} (" " word){{2,30}} "?"'
        case "name" | "phrase":
            return f'{start} " " {line.form}'
        case "statement":
            return rf"{_literal(line.opening)} [^\n]{{1,200}}"
        case "block":
            return r'"```python\n" code "\n```"'


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
