"""Its views are in dualsvm/topics/data/."""

from dualsvm.ui.frame import show

show("your_data")
