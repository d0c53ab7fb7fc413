"""What a user's JSON Schema says of a value: whether it fits, and which others count as the same. Pure: no I/O."""

from folkmoot.schemas.comparison import comparable, free_text, is_all_free
from folkmoot.schemas.validation import check_schema, fault_of, fits

__all__ = ["check_schema", "comparable", "fault_of", "fits", "free_text", "is_all_free"]
