"""The engine's grammar (GBNF) for a reply of exactly the lines that were asked for, or one that ends in an answer."""

import json
from collections.abc import Mapping, Sequence

from folkmoot.models.chat import UNSURE, Ending, Line

# A sentence has up to 70 words, and the stop in "3.5" ends none. Code holds no fence.
# A word holds no space of any kind: SmolLM3 would use a no-break one to go on past the end of its line.
# It would also write "roads.idea 2", so the last sentence that a line may have holds a stop only within a number.
RULES = r"""
sentence ::= word (" " word){0,69} [.!?]
word ::= letter{1,30} ("." letter{1,30}){0,3}
last ::= plain (" " plain){0,69} [.!?]
plain ::= (letter | [0-9] "." [0-9]){1,30}
letter ::= [^\t\n\r .!?\u00A0\u2000-\u200A\u2028\u2029\u202F\u3000]
name ::= [A-Z] [a-z]{2,11}
adjectives ::= adjective " and " adjective
adjective ::= [A-Za-z] [a-z]{2,14} ("-" [a-z]{2,12})?
code ::= ("`"? [^`])+"""

ANSWER = "Answer:"
LONGEST_REASONING = 1000  # tokens; the engine refuses a much longer repetition


def ending_grammar(ending: Ending, label: Sequence[int], most_tokens: int) -> str:
    """Free reasoning, for no longer than leaves room for the answer, and then that. `label` spells `ANSWER`.

    It may stop without the answer's line: a model that has answered in its own way, and cannot stop, repeats itself.
    Only a choice is held to its options. Held to digits, a model that was going to write "17% of 240 is 40.8" says 17.
    """
    options = list(dict.fromkeys([*ending.options, *ending.spellings, UNSURE]))
    value = f"({' | '.join(map(_literal, options))})" if ending.options else r"[^\n]+"
    room = min(LONGEST_REASONING, most_tokens - len(label) - max(len(each.encode()) for each in options) - 3)
    answer = f'{" ".join(f"<[{token}]>" for token in label)} " " {value}'
    if room <= 0 or ending.is_alone:
        return f"root ::= {answer}"
    return f'root ::= answer | !<[{label[0]}]>{{1,{room}}} ("\\n" answer)?\nanswer ::= {answer}'


def lead(line: Line) -> str:
    """The words that the line must begin with, if they end where a token does."""
    if line.form in ("statement", "block"):
        return ""
    return f"{line.heading}: {line.opening}".strip() if line.heading else line.opening


def grammar(shape: Sequence[Line], tokens: Mapping[str, Sequence[int]]) -> str:
    """`tokens` spell each line's lead. Held only to its letters, a model spells it in scraps, and then babbles."""
    rules = (" ".join([*(f"<[{token}]>" for token in tokens[lead(line)]), _rest(line)]) for line in shape)
    return "root ::= " + r' "\n" '.join(rules) + RULES


def _rest(line: Line) -> str:
    space = '" "' if lead(line) else ""
    option = f"({' | '.join(map(_literal, line.options))})"
    match line.form:
        case "several":
            return rf'{space} {option} (("\n" | ","? " ") {option}){{0,{len(line.options) - 1}}}'
        case "prose" if line.options:
            return f"{space} " + ' " > " '.join([option] * line.picks)
        case "prose" if line.sentences == 1:
            return f"{space} last"
        case "prose":
            return f'{space} sentence (" " sentence){{0,{line.sentences - 2}}} (" " last)?'
        case "question":
            return r'(" " [^\n .!?]{1,30}){2,40} "?"'
        case "name" | "adjectives":
            return f"{space} {line.form}"
        case "statement":
            return rf"{_literal(line.opening)} [^\n]{{1,200}}"
        case "block":
            return r'"```python\n" code "\n```"'


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
