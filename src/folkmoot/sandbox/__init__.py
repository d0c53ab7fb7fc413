"""Running Python that a model wrote, where it can do no harm."""

from folkmoot.sandbox.trials import Outcome, Trial, check_sandbox, try_out

__all__ = ["Outcome", "Trial", "check_sandbox", "try_out"]
