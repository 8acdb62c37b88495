"""Every tolerance, each relative. Exact arithmetic uses none of them."""

EPSILON = 2.0**-52

# Added to a size that may be 0, so that dividing by it is safe.
TINY = 1e-250

# A float sum of products may be off by this share of the sum of their sizes.
ROUNDING = 4 * EPSILON

# A float that is this many times its estimated error away from a threshold is beyond doubt.
SAFETY = 1000

# A point whose y(wᵀz + b) is this close to 1 lies on the fat boundary.
TIE = 1e-9

# A solver keeps working while a point breaks its KKT condition by this, beyond rounding.
VIOLATION = 1e-13

# Sums that should cancel, such as Σ yₙαₙ, may miss by this share of the sizes of their terms.
CANCELLATION = 1e-12

# An αₙ within this share of the largest α from a bound is put on that bound.
RESIDUE = 1e-13

# A change in a functional margin this small cannot make or unmake a tie.
UNNOTICED = TIE / 10

# Two functional margins that differ by this much are not tied by rounding.
CLEARLY_APART = 100 * TIE

# A guess that breaks no KKT condition by more than this is handed to the finish.
NEAR_ENOUGH = 1e-7

# One that breaks none by more than this is final, where the kernel alone shows that α is unique.
SETTLED = 1e-12

# Two hulls this close, beside the size of the data, seem to meet.
TOUCHING = 1e-11

# A z whose squared distance from the span of others is below this share of zᵀz depends on them.
DEPENDENT = 1e-13

# SMO has found most of the free points once no KKT condition is broken by more than this.
SORTED_OUT = 1e-2

# Equations have no solution if this share of their right side lies outside the matrix's range.
INCONSISTENT = 1e-3

# cvxopt's answer is thrown away if it misses a KKT condition by more than this.
NEARLY_OPTIMAL = 1e-2

# A float answer that rounding could move by more than this is solved again exactly.
TRUSTED = 1e-9

# No answer is returned if rounding could move a y(wᵀz + b), or the duality gap, by more than this.
ACCEPTED = 1e-7

# Floats with at most this rounding in a y(wᵀz + b) have found nearly the right support vectors.
NEARLY_PROVED = 1e-3

# Rounding a learner's α may move w by a vector whose squared length is this share of Σ αₙ.
HARMLESS = 1e-4

# A learner's α is rounded, so a scale within this share of the best one counts as the best.
NEAR_BEST_SCALE = 2e-3

# "Best next step" gains at least this share of the optimum. Less would take hundreds of clicks.
LEAST_GAIN = 1e-3

# Marking a student's answer. Solvers print more digits than they get right, and published answers
# copy them, so a typed decimal may miss by this share of its size.
SOLVER_ERROR = 5e-4

# An answer that misses by no more than this is wrong, but is told that it is close.
CLOSE = 2e-2

# Rounding may hide this share of an entry in a usual slip. With more, 0.1 : 0.2 passes as 1 : 1.
SLIP_ROOM = 1e-2

# A value this near to halfway between two decimals, as a share of their last place, is a tie.
TIE_BREAK = 1e-6

# At their default settings, cvxopt and SVC may break a KKT condition by the first of these, and
# miss w and each y(wᵀz + b) by the second.
SOLVER_VIOLATION = 3e-3
SOLVER_DRIFT = 1e-2

# An exported script says why its answer differs from ours, if it does by more than this share.
SCRIPT_AGREEMENT = 1e-3
