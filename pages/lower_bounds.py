"""Its views are in dualsvm/topics/bounds/."""

from dualsvm.ui.frame import show

show("lower_bounds")
