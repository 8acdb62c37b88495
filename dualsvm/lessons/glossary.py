"""The definition that each `[[term]]` opens, under the term's English name."""

from dualsvm.text.messages import Message, msg

GLOSSARY: dict[str, Message] = {
    "SVM": msg(
        "SVM stands for support vector machine. It is the classifier whose boundary leaves the "
        "widest empty band between the two classes. With a soft margin, points may enter the "
        "band, or cross it, at a price."
    ),
    "hyperplane": msg(
        r"A hyperplane is the set of all $\z$ with $\w\T\z + b = 0$, where $\w$ is not $\zero$: a "
        "line in two dimensions, and a plane in three. The classifier answers $+1$ where "
        r"$\w\T\z + b$ is positive, and $-1$ where it is negative."
    ),
    "fat boundary": msg(
        r"The fat boundary is the grey band between $\w\T\z + b = -1$ and $\w\T\z + b = +1$. "
        r"The hyperplane runs along its middle. A shorter $\w$ makes it wider."
    ),
    "margin": msg(
        r"The margin is $\Margin$, the distance from the hyperplane to either edge of the fat "
        "boundary. It is half of the band's width."
    ),
    "functional margin": msg(
        r"The functional margin of point $n$ is $\SignedScore$. It is positive when the point is "
        "classified correctly, and exactly 1 on its own edge of the fat boundary."
    ),
    "hard margin": msg(
        "A hard margin allows no point inside the fat boundary or on the wrong side of it. "
        "It has a solution only if the points are linearly separable."
    ),
    "soft margin": msg(
        "A soft margin lets points enter the fat boundary, or cross it, at a price of $C$ for "
        r"each unit of slack. It always has a solution. Its dual only gains $\alpha_n \le C$."
    ),
    "slack": msg(
        r"The slack $\xi_n$ is how far $\SignedScore$ falls short of 1. It is 0 for a point that "
        "keeps out of the band on its own side, and more than 1 for a point on the wrong side of "
        "the hyperplane."
    ),
    "linearly separable": msg(
        "Points are linearly separable if some hyperplane has every ○ on one side and every × on "
        r"the other. Under a transform or a kernel this is asked of the features $\z_n$."
    ),
    "feature transform": msg(
        r"A feature transform $\Phi$ turns each point $\x$ into features $\z = \Phi(\x)$, such as "
        r"its squares and products. A flat boundary in $\z$ can be a curved one in $\x$. "
        r"The number of features is $\dt$."
    ),
    "kernel": msg(
        r"A kernel is a function $K(\x, \x')$ that gives the inner product $\z\T\z'$ without "
        r"forming $\z$. The dual needs nothing else, so $\z$ may even be infinitely long."
    ),
    "objective": msg(
        "The objective is the function that an optimisation problem makes as small, or as large, "
        "as it can."
    ),
    "constraint": msg(
        "A constraint is a condition that a solution must meet. The hard-margin primal has one "
        r"for each point: $\Constraint$."
    ),
    "feasible": msg(
        "A choice of the variables is feasible if it meets every constraint. A problem is "
        "feasible if it has such a choice."
    ),
    "optimal solution": msg(
        "An optimal solution is a feasible choice of the variables that no other feasible choice "
        "beats. The objective's value there is the optimum."
    ),
    "convex": msg(
        "A function is convex if its graph curves upward like a bowl, or is flat. Wherever its "
        "slope is 0 in every direction, it is at its lowest."
    ),
    "QP": msg(
        "QP stands for quadratic programming: minimising a quadratic function under linear "
        "constraints. The primal and the dual SVM are both QPs, so a standard solver can take them."
    ),
    "solver": msg(
        "A solver is a program that finds the optimal solution of a problem given in a standard "
        "form. cvxopt is a solver for any convex QP."
    ),
    "special solver": msg(
        r"A special solver is written for the dual SVM alone. It never stores all of $\QD$, and "
        "it uses the simple shape of the constraints, so it can take many more points."
    ),
    "primal problem": msg(
        r"The primal problem is the SVM as first stated: choose $(b, \w)$ to minimise $\Objective$ "
        r"while every point keeps out of the band on its own side, that is, $\Constraint$. A soft "
        r"margin lets each point fall short by a slack $\xi_n \ge 0$, and minimises "
        r"$\SoftObjective$."
    ),
    "dual problem": msg(
        r"The dual problem chooses one multiplier $\alpha_n$ for each point, to get the highest "
        r"lower bound on the primal's optimum. Its solution gives the same hyperplane."
    ),
    "Lagrange multiplier": msg(
        r"The Lagrange multiplier $\alpha_n \ge 0$ is the price put on point $n$'s constraint. "
        "At the optimum it tells how hard that point pushes on the boundary."
    ),
    "Lagrangian": msg(
        r"Write each constraint as a bracket that must not be positive. The Lagrangian $\L$ is the "
        "objective plus each bracket times its multiplier. For the hard margin, "
        r"$\L = \Lagrangian$."
    ),
    "lower bound": msg(
        "A lower bound is a number that the optimum cannot be below. Each allowed "
        r"$\valpha$ gives one: the minimum of $\L$ over $(b, \w)$."
    ),
    "upper bound": msg(
        r"An upper bound is a number that the optimum cannot be above. Each feasible $(b, \w)$ "
        "gives one: its own value of the primal's objective."
    ),
    "weak duality": msg(
        "Weak duality says that the dual's best value is never above the primal's: "
        r"$\min \max \L \ge \max \min \L$. It is true of every problem."
    ),
    "strong duality": msg(
        "Strong duality says that the dual's best value equals the primal's. It holds when the "
        "primal is convex, is feasible and has linear constraints."
    ),
    "constraint qualification": msg(
        "A constraint qualification is a condition on a problem that guarantees strong duality. "
        "The course uses this one: the primal is convex, is feasible and has linear constraints."
    ),
    "duality gap": msg(
        r"The duality gap is the primal's objective at a feasible $(b, \w)$, minus the lower bound "
        r"that an allowed $\valpha$ gives. It is never negative. If it is 0, both are optimal."
    ),
    "balanced": msg(
        r"An $\valpha$ is balanced if $\Balance = 0$: the multipliers of the ○ points add up to "
        "the same total as those of the × points."
    ),
    "positive semidefinite": msg(
        r"A symmetric matrix $Q$ is positive semidefinite if $\u\T Q\u \ge 0$ for every vector "
        r"$\u$. A QP with such a matrix is convex."
    ),
    "KKT": msg(
        "KKT stands for Karush, Kuhn and Tucker. Their four conditions are primal feasible, dual "
        r"feasible, dual-inner optimal and primal-inner optimal. For the SVM, $(b, \w)$ and "
        r"$\valpha$ are optimal exactly when all four hold."
    ),
    "primal feasible": msg(
        r"Primal feasible is the KKT condition that $(b, \w)$ meets the primal's constraints: "
        r"$\Constraint$ for every point. A soft margin asks for $1 - \xi_n$ instead of 1, with "
        r"$\xi_n \ge 0$."
    ),
    "dual feasible": msg(
        r"Dual feasible is the KKT condition that every $\alpha_n \ge 0$. A soft margin also "
        r"asks for $\alpha_n \le C$."
    ),
    "dual-inner optimal": msg(
        r"Dual-inner optimal is the KKT condition that $(b, \w)$ minimises $\L$ for the given "
        r"$\valpha$. It means $\Balance = 0$ and $\w = \Combination$."
    ),
    "primal-inner optimal": msg(
        r"Primal-inner optimal is the KKT condition that no allowed $\valpha$ makes $\L$ larger "
        r"for the given $(b, \w)$. Its other name is complementary slackness."
    ),
    "complementary slackness": msg(
        r"Under a hard margin, complementary slackness says that $\Slackness$. So each point has "
        r"$\alpha_n = 0$, or lies on its own edge of the band, or both. Under a soft margin a "
        r"point may lie past its edge, and it must then have $\alpha_n = C$."
    ),
    "support vector": msg(
        r"A support vector is a point with $\alpha_n > 0$. Only these points appear in "
        r"$\w = \Combination$. The board draws a box around each."
    ),
    "free support vector": msg(
        r"A free support vector has $0 < \alpha_n < C$. It lies exactly on its edge of the fat "
        "boundary, so it can be used to find $b$."
    ),
    "bounded support vector": msg(
        r"A bounded support vector has $\alpha_n = C$, the most that a soft margin allows. It may "
        "lie on its edge of the band, inside the band, or on the wrong side."
    ),
    "candidate": msg(
        "A candidate is a point that lies exactly on its edge of the fat boundary. Under a hard "
        r"margin every support vector is a candidate, but a candidate may have $\alpha_n = 0$."
    ),
    "convex hull": msg(
        "The convex hull of some points is the set of all their convex combinations: the "
        "averages in which each point has a share, and no share is negative. In the plane it is "
        "the shape of a rubber band stretched around them."
    ),
    "PLA": msg(
        r"PLA stands for perceptron learning algorithm. It starts at $\w = \zero$ and adds "
        r"$y_n\z_n$ whenever it gets point $n$ wrong. It stops when it makes no mistake, which can "
        "happen only if the points are linearly separable."
    ),
    "training error": msg(
        r"The training error $\Ein$ is the share of training points that are classified wrongly."
    ),
    "test error": msg(
        r"The test error $\Eout$ is the share of wrongly classified points among test points, "
        "which were not used for training."
    ),
    "leave-one-out error": msg(
        "Train without one point, and test on that point. The leave-one-out error is the share of "
        "points that are classified wrongly when each is left out in turn."
    ),
    "cross-validation": msg(
        "Cross-validation splits the points into $k$ parts. Each part in turn is tested on a model "
        "trained on the others, and the errors are averaged."
    ),
}
