"""`fit` as a scikit-learn estimator. Only this module needs scikit-learn."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from logitlab import public
from logitlab.arrays import Floats
from logitlab.data.series import cell_text, is_frame
from logitlab.model.model import ClassLabel, Label

SET_BY_SKLEARN = ("test_fraction", "test_rows", "classes", "positive")


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the options of `logitlab.fit`, and trains on all the rows that it is given.

    `fit_` is the `Fit`. Of two classes, `classes_[1]` is yes, as everywhere in scikit-learn.
    """

    def __init__(self, **options: Any) -> None:
        self.set_params(**options)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Only those that were given: naming an option of gradient descent asks for it."""
        return {name: value for name, value in vars(self).items() if name == name.strip("_")}

    def set_params(self, **options: Any) -> Self:
        for name, value in options.items():
            setattr(self, name, value)
        return self

    def fit(self, X: Any, y: Any) -> Self:
        options, name = self.get_params(), str(getattr(y, "name", None) or "y")
        for option in options.keys() & SET_BY_SKLEARN:
            raise ValueError(
                f"A Classifier trains on all its rows, and its classes are the sorted labels. "
                f"Leave {option} out."
            )
        self._reads_frames = is_frame(X)
        X, y = validate_data(self, X, y, skip_check_array=self._reads_frames)
        y = column_or_1d(y, warn=True)
        if any(label is None or str(label) == "<NA>" or label != label for label in y.tolist()):
            raise ValueError("Some labels are missing. Leave those rows out.")
        check_classification_targets(y)
        classes, indices = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError("All rows are of one class. Add rows of another.")
        names = tuple(map(cell_text, classes.tolist()))
        many = names if len(names) > 2 else None
        fit = public.fit(X, indices, classes=many, test_fraction=0, **options)
        label = ClassLabel(name, names) if many else Label(name, *names)
        self.classes_, self.fit_ = classes, replace(fit, model=replace(fit.model, label=label))
        for text in [fit.message] * (fit.status == "diverged") + [one.msg for one in fit.warnings]:
            warnings.warn(text, stacklevel=2)
        return self

    def predict(self, X: Any) -> Any:
        rows = self._rows(X)
        return self.classes_[self.fit_.model.predict(rows)]

    def predict_proba(self, X: Any) -> Floats:
        rows = self._rows(X)
        found = self.fit_.model.probabilities(rows)
        return found if found.ndim == 2 else np.column_stack([1 - found, found])

    def _rows(self, X: Any) -> Any:
        check_is_fitted(self, "fit_")
        is_raw = self._reads_frames and is_frame(X)
        return validate_data(self, X, reset=False, skip_check_array=is_raw)
