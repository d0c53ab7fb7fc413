from folkmoot.answers.code import bare, entry_point, examples_in, read_code, read_tests

CODE = "def double(n):\n    return 2 * n"


def test_the_definition_is_taken_and_not_its_usage_or_output():
    reply = f"```python\n{CODE}\n```\nUse it so:\n```python\nprint(double(2))\n```\n```text\n4\n```"
    assert read_code(reply, "Write double.", cut=False) == CODE


def test_code_that_the_cap_cut_off_is_no_answer():
    assert read_code(f"```python\n{CODE}", "Write double.", cut=True) is None


def test_comments_and_docstrings_do_not_make_code_differ():
    assert bare('def double(n):\n    "Twice."\n    return 2*n  # easy') == bare(CODE)


def test_only_examples_with_a_literal_result_become_tests():
    question = 'def double(n):\n    """\n    >>> double(2)\n    4\n    >>> double(x)\n    twice x\n    """'
    assert examples_in(question) == ["assert double(2) == 4"]


def test_a_testers_own_version_of_the_function_is_left_out():
    assert read_tests(f"```python\nimport math\n{CODE}\nassert double(1) == 2\n```") == [
        "import math\nassert double(1) == 2"
    ]


def test_a_later_block_of_tests_is_not_the_answer():
    reply = f"```python\n{CODE}\n```\n```python\ndef test_it():\n    assert double(1) == 2\n```"
    assert read_code(reply, "Write double(n).", cut=False) == read_code(reply, "Twice a number?", cut=False) == CODE


def test_a_helper_that_the_question_shows_is_not_what_it_asks_for():
    question = f"Here is a helper.\n```python\n{CODE}\n```\nWrite quad(n), using it."
    assert entry_point(question, f"{CODE}\ndef quad(n):\n    return double(double(n))") == "quad"


def test_only_tests_that_need_another_package_are_left_out():
    written = "import pytest\nfrom mine import f\nfrom math import pi\nassert f(pi)\nwith pytest.raises(Exception): f()"
    assert read_tests(written) == ["from math import pi\nassert f(pi)"]
