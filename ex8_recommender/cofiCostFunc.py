import numpy as np

from mlclass import Array, as_factors, as_ratings, check_settings


def cofiCostFunc(
    params: Array,
    Y: Array,
    R: Array,
    num_users: int,
    num_movies: int,
    num_features: int,
    lambda_: float,
) -> tuple[float, Array]:
    """Return J, grad: the cost of collaborative filtering and its gradient.

    User j is predicted to give movie i the rating x_i . theta_j. The error e_ij is that
    prediction less y_ij where R_ij is 1, and 0 where there is no rating.

        J            = 1/2 * sum of all e_ij^2  +  lambda/2 * sum of all squared parameters
        X_grad_i     = sum over j of e_ij * theta_j  +  lambda * x_i
        Theta_grad_j = sum over i of e_ij * x_i      +  lambda * theta_j

    Y and R are (num_movies, num_users). params is X and then Theta, each row by row, and grad
    is X_grad and Theta_grad in the same way. Until you have the gradient, return J, None.
    """
    Y, R = as_ratings(Y, R)  # Y as floats, and R as True and False, or a clear error
    params = as_factors(params, Y, num_users, num_movies, num_features)  # a flat vector
    check_settings(lambda_=lambda_)  # library only
    X = params[: num_movies * num_features].reshape(num_movies, num_features)
    Theta = params[num_movies * num_features :].reshape(num_users, num_features)

    ### BEGIN SOLUTION
    errors = (X @ Theta.T - Y) * R
    J = np.sum(errors**2) / 2 + lambda_ / 2 * np.sum(params**2)
    X_grad = errors @ Theta + lambda_ * X
    Theta_grad = errors.T @ X + lambda_ * Theta
    return float(J), np.concatenate([X_grad.ravel(), Theta_grad.ravel()])
    ### END SOLUTION
