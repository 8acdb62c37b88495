"""Its views are in dualsvm/topics/playground/."""

from dualsvm.ui.frame import show

show("playground")
