"""Check a student's answer, typed or returned by a solver, against exact numbers or a solution."""

from dualsvm.checking.alpha import check_alpha
from dualsvm.checking.hyperplane import check_hyperplane
from dualsvm.checking.numbers import check_numbers
from dualsvm.checking.verdict import Verdict

__all__ = ["Verdict", "check_alpha", "check_hyperplane", "check_numbers"]
