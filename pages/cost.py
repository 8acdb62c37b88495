"""Its views are in dualsvm/topics/cost/."""

from dualsvm.ui.frame import show

show("cost")
