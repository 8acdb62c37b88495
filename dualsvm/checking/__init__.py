"""Check a student's α, or their w and b, against a proved solution."""

from dualsvm.checking.alpha import check_alpha
from dualsvm.checking.hyperplane import check_hyperplane
from dualsvm.checking.verdict import Verdict

__all__ = ["Verdict", "check_alpha", "check_hyperplane"]
