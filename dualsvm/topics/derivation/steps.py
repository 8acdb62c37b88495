"""The words and general formulas of the derivation's seven steps."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    name: str
    idea: str
    formula: str  # LaTeX
    soft_formula: str
    soft_change: str
    kernel_change: str


_MARGIN = r"y_n(\mathbf w^T\mathbf z_n+b)"
_HALF = r"\tfrac12\mathbf w^T\mathbf w"
_W = r"\mathbf w=\sum_n\alpha_ny_n\mathbf z_n"
_BOUND = r"\sum_n\alpha_n-\tfrac12\Big\|\sum_n\alpha_ny_n\mathbf z_n\Big\|^2"
_OBJECTIVE = r"\tfrac12\alpha^TQ_D\alpha-\mathbf 1^T\alpha"
_QP = rf"\min_\alpha\ {_OBJECTIVE}\quad\text{{with }}\mathbf y^T\alpha=0,\ "
_Q = r",\quad q_{nm}=y_ny_m\mathbf z_n^T\mathbf z_m"
_SWAP = r"\min_{b,\mathbf w}\ \max_{%s}\ L\ \ge\ \max_{%s}\ \min_{b,\mathbf w}\ L"
_SLOPE = r"\frac{\partial L}{\partial b}=-\sum_ny_n\alpha_n=0"

STEPS = (
    Step(
        "The primal",
        "The widest band has the shortest w. But w has d̃ entries: many, for a rich boundary.",
        rf"\min_{{b,\mathbf w}}\ {_HALF}\quad\text{{with }} {_MARGIN}\ge1",
        rf"\min_{{b,\mathbf w,\xi}}\ {_HALF}+C\sum_n\xi_n"
        rf"\quad\text{{with }} {_MARGIN}\ge1-\xi_n,\ \xi_n\ge0",
        "A point may now enter the band, at a price of C for each unit of its slack ξₙ.",
        "A kernel stands for a z that is never formed, so this form cannot be handed to a solver.",
    ),
    Step(
        "The Lagrangian",
        "A game: you choose (b, w) to make L small, then α replies to make it large. "
        "Regularisation is given its multiplier λ; here the multipliers are the unknowns.",
        rf"L(b,\mathbf w,\alpha)={_HALF}+\sum_n\alpha_n\big(1-{_MARGIN}\big)",
        rf"L={_HALF}+\sum_n\alpha_n\big(1-{_MARGIN}\big),\quad 0\le\alpha_n\le C",
        "Each ξₙ enters L as (C − αₙ)ξₙ, which falls without end unless αₙ ≤ C. So ξ drops out, "
        "and α can punish a point only up to C.",
        "Nothing changes: L is the same in any z.",
    ),
    Step(
        "Swap min and max",
        "Let α move first. Each α then gives a lower bound on the optimum: weak duality. The best "
        "bound equals it when the primal is convex, feasible and has linear constraints.",
        _SWAP % (2 * (r"\alpha\ge0",)),
        _SWAP % (2 * (r"0\le\alpha\le C",)),
        "The primal is always feasible now, so strong duality always holds.",
        "Feasible now means separable in z.",
    ),
    Step(
        "Remove b",
        "L is a straight line in b. Unless that line is level its minimum is −∞, a useless bound.",
        _SLOPE,
        _SLOPE,
        "Nothing changes.",
        "Nothing changes.",
    ),
    Step(
        "Remove w",
        "L is a bowl in w. Put its lowest point back into L, and only α is left.",
        rf"{_W}\quad\Rightarrow\quad\min_{{b,\mathbf w}}L={_BOUND}",
        rf"{_W}\quad\Rightarrow\quad\min_{{b,\mathbf w}}L={_BOUND}",
        "Nothing changes: C does not appear in the bound.",
        "‖w‖² needs only the products zₙᵀzₘ, which the kernel gives.",
    ),
    Step(
        "The dual QP",
        "Solvers minimise, so turn the bound's sign. This is a QP in α alone, with N variables.",
        _QP + r"\alpha_n\ge0" + _Q,
        _QP + r"0\le\alpha_n\le C" + _Q,
        "The dual gains only αₙ ≤ C.",
        "Each entry of Q_D is one kernel value, so d̃ is gone from the cost at last.",
    ),
    Step(
        "Back to (b, w)",
        "KKT turns α back into a hyperplane. A point with αₙ > 0 has no room to spare.",
        rf"{_W},\qquad b=y_n-\mathbf w^T\mathbf z_n\ \text{{ for any }}\alpha_n>0",
        rf"{_W},\qquad b=y_n-\mathbf w^T\mathbf z_n\ \text{{ for any }}0<\alpha_n<C",
        "Only a free support vector, with αₙ < C, must lie on the edge, so only it gives b.",
        "wᵀz becomes Σ αₙyₙ zₙᵀz: a sum of kernel values over the support vectors.",
    ),
)

# Each line is a sentence and its formula.
DUAL_OF_THE_DUAL = (
    (
        "Give the dual QP multipliers of its own: b for yᵀα = 0, sₙ ≥ 0 for αₙ ≥ 0 and, under a "
        "soft margin, ξₙ ≥ 0 for αₙ ≤ C. Write w for Σ αₙyₙzₙ.",
        rf"L'={_HALF}-\sum_n\alpha_n+b\sum_ny_n\alpha_n-\sum_ns_n\alpha_n+\sum_n\xi_n(\alpha_n-C)",
    ),
    (
        "Its slope in each αₙ must be 0. As sₙ ≥ 0, that is the primal's constraint.",
        rf"{_MARGIN}-1+\xi_n=s_n\ \ge\ 0",
    ),
    (
        "Put this back, and L′ is minus the primal's objective. To maximise it is the primal.",
        rf"L'=-\Big({_HALF}+C\sum_n\xi_n\Big)",
    ),
)
