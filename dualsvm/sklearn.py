"""`DualSVC`, a scikit-learn classifier. It needs scikit-learn, which the rest does not."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from dualsvm.api.solving import solve
from dualsvm.arithmetic import Array
from dualsvm.core.kernels import RBF, Kernel, Polynomial
from dualsvm.errors import InputError
from dualsvm.text.messages import msg


class DualSVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A binary SVM with the parameters, defaults and attributes of `SVC`, and a proved optimum.

    `C=inf` is the hard margin. `kernel` is "linear", "poly", "rbf" or one of dualsvm's own.
    After `fit`, `solution_` is the whole `dualsvm.Solution`.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        time_limit: float | None = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.time_limit = time_limit

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise InputError(
                msg("Only binary classification is supported. Wrap it in OneVsRestClassifier.")
            )
        classes, codes = np.unique(y, return_inverse=True)
        solution = solve(X, codes, kernel=self._kernel(X), C=self.C, time_limit=self.time_limit)
        self.classes_, self.solution_ = classes, solution
        # SVC lists the first class's support vectors, then the second's.
        self.support_ = solution.support[np.argsort(codes[solution.support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(codes[self.support_], minlength=2)
        self.dual_coef_ = (solution.alpha * solution.problem.y)[None, self.support_]
        self.intercept_ = np.array([solution.b])
        return self

    @property
    def coef_(self) -> Array:
        """w, of shape (1, d̃), where the features are explicit."""
        check_is_fitted(self)
        if self.solution_.w is None:
            raise AttributeError("coef_ needs the linear kernel or an explicit transform.")
        return self.solution_.w[None].copy()

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.solution_.decision_function(X)

    def predict(self, X: Any) -> Array:
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]

    def _kernel(self, X: Array) -> Kernel | None:
        match self.kernel:
            case Kernel():
                return self.kernel
            case "linear":
                return None
            case "poly":
                return Polynomial(self.degree, self._gamma(X), self.coef0)
            case "rbf":
                return RBF(self._gamma(X))
        raise InputError(
            msg(
                'kernel must be "linear", "poly", "rbf" or a dualsvm kernel, not %(given)s.',
                given=repr(self.kernel),
            )
        )

    def _gamma(self, X: Array) -> Any:
        if self.gamma == "scale":
            return 1 / (X.shape[1] * variance) if (variance := X.var()) else 1.0
        return 1 / X.shape[1] if self.gamma == "auto" else self.gamma

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
