"""Its views are in dualsvm/topics/practice/."""

from dualsvm.ui.frame import show

show("practice")
