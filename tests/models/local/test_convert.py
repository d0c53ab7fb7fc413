import pytest

from folkmoot import InputError
from folkmoot.models.local.convert import splitter_name

LLAMA = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"  # noqa: E501


def split_by(pattern):
    return {"pretokenizers": [{"type": "Split", "pattern": {"Regex": pattern}}, {"type": "ByteLevel"}]}


def test_a_splitter_is_named_by_its_pattern():
    assert splitter_name(split_by(LLAMA)) == "llama-bpe"
    assert splitter_name(split_by(LLAMA.replace("{1,3}", ""))) == "qwen2"
    with pytest.raises(InputError, match="tokenizer cannot be converted"):
        splitter_name(split_by(r"\p{L}+"))
