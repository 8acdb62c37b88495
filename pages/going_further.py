"""Its views are in dualsvm/topics/further/."""

from dualsvm.ui.frame import show

show("going_further")
