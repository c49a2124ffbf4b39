from ex2_logistic.mapFeature import mapFeature
from ex2_logistic.plotData import plotData
from mlclass import Array, as_problem, plot_level

# mapFeature makes (d + 1)(d + 2)/2 columns at degree d. At degree 1 they are 1, x1, x2.
DEGREE_BY_COLUMNS = {(d + 1) * (d + 2) // 2: d for d in range(1, 50)}


def plotDecisionBoundary(
    theta: Array, X: Array, y: Array, labels: tuple[str, str] = ("y = 1", "y = 0")
) -> None:
    """Draw the examples and the curve theta . x = 0, on which both classes are equally likely.

    X is (m, 3), a column of ones and two features, or the wider result of mapFeature.
    """
    X, y, theta = as_problem(X, y, theta)
    if len(theta) not in DEGREE_BY_COLUMNS:  # library only
        raise ValueError(f"X has shape {X.shape}, but must have 3 columns or come from mapFeature")
    degree = DEGREE_BY_COLUMNS[len(theta)]

    plotData(X[:, 1:3], y, labels)
    plot_level(lambda points: mapFeature(points[:, 0], points[:, 1], degree) @ theta)
