"""The support vector machine behind svmTrain and svmPredict; see docs/svm-solver.md."""

from mlclass.numerics.svm.model import SvmModel
from mlclass.numerics.svm.training import fit_svm

__all__ = ["SvmModel", "fit_svm"]
