import numpy as np

from mlclass import Array, as_densities


def selectThreshold(yval: Array, pval: Array) -> tuple[float, float]:
    """Return bestEpsilon, bestF1: the threshold with the highest F1 score, and that score.

    An example is flagged if its density is below the threshold: pval < epsilon.

        F1 = 2 tp / (2 tp + fp + fn)

    tp counts the anomalies that are flagged, fp the normal examples that are flagged, and fn the
    anomalies that are not. Without a tp, F1 is 0. Of equally good thresholds, the first wins.

    yval is (m,), with 1 for an anomaly and 0 for a normal example. pval is (m,).
    """
    yval, pval = as_densities(yval, pval)  # flat vectors of floats, or a clear error
    epsilons = np.linspace(np.min(pval), np.max(pval), 1001)  # the thresholds to try
    bestEpsilon, bestF1 = 0.0, 0.0

    ### BEGIN SOLUTION
    for epsilon in epsilons:
        flagged = pval < epsilon
        tp = np.sum(flagged & (yval == 1))
        fp = np.sum(flagged & (yval == 0))
        fn = np.sum(~flagged & (yval == 1))
        F1 = 2 * tp / (2 * tp + fp + fn) if tp > 0 else 0
        if F1 > bestF1:
            bestEpsilon, bestF1 = epsilon, F1
    return float(bestEpsilon), float(bestF1)
    ### END SOLUTION
