"""What the page's views say of an α that is not balanced."""

from dualsvm.text.messages import msg

NOT_BALANCED = msg(
    r"The two classes' multipliers have different sums, so $\valpha$ is not [[balanced]]. The "
    r"[[Lagrangian]] then keeps its term $-b\Balance$, and some $b$ makes that as low as you "
    r"like. So the bound is $-\infty$."
)
