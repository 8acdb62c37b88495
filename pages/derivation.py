"""Its views are in dualsvm/topics/derivation/."""

from dualsvm.ui.frame import show

show("derivation")
