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

    Parameters
    ----------
    C : float, default=1.0
        inf is the hard margin.
    kernel : {"linear", "poly", "rbf"} or a dualsvm kernel, default="rbf"
    degree : int, default=3
        For "poly".
    gamma : {"scale", "auto"} or float, default="scale"
        For "poly" and "rbf". "scale" is 1 / (d X.var()), and "auto" is 1 / d.
    coef0 : float, default=0.0
        For "poly". It may not be negative.
    time_limit : float, optional
        In seconds, for each `fit`.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The labels that stand for −1 and for +1.
    support_ : ndarray of shape (S,)
        The indices of the S support vectors, the first class's first.
    support_vectors_ : ndarray of shape (S, d)
    n_support_ : ndarray of shape (2,)
    dual_coef_ : ndarray of shape (1, S)
        Each yₙαₙ.
    coef_ : ndarray of shape (1, d̃)
        w, where the features are explicit.
    intercept_ : ndarray of shape (1,)
    solution_ : dualsvm.Solution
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
        """Solve the SVM, and prove the answer.

        Parameters
        ----------
        X : array-like of shape (N, d)
        y : array-like of shape (N,)
            Two classes.

        Returns
        -------
        self

        Raises
        ------
        ValueError
            If the input or a parameter is bad.
        NotSeparable
            If C is inf and the hard margin has no solution.
        DualSvmError
            If no answer could be proved, or none within `time_limit`.
        """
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
        """Return wᵀΦ(x) + b for each row of X. It is positive for `classes_[1]`.

        Parameters
        ----------
        X : array-like of shape (M, d)

        Returns
        -------
        ndarray of shape (M,)

        Raises
        ------
        ValueError
            If X does not match the training points, or `fit` has not been called.
        """
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.solution_.decision_function(X)

    def predict(self, X: Any) -> Array:
        """Return each row's class. On the boundary it is `classes_[0]`.

        Parameters
        ----------
        X : array-like of shape (M, d)

        Returns
        -------
        ndarray of shape (M,)

        Raises
        ------
        ValueError
            If X does not match the training points, or `fit` has not been called.
        """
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
