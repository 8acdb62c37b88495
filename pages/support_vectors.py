"""Its views are in dualsvm/topics/support/."""

from dualsvm.ui.frame import show

show("support_vectors")
