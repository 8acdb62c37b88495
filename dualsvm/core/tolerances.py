"""Every tolerance, each relative. Exact arithmetic uses none of them."""

EPSILON = 2.0**-52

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

# cvxopt's answer is thrown away if it misses a KKT condition by more than this.
NEARLY_OPTIMAL = 1e-2

# A float answer that rounding could move by more than this is solved again exactly.
TRUSTED = 1e-9

# No answer is returned if rounding could move a y(wᵀz + b), or the duality gap, by more than this.
ACCEPTED = 1e-7
