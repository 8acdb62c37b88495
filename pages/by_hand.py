"""Its views are in dualsvm/topics/by_hand/."""

from dualsvm.ui.frame import show

show("by_hand")
