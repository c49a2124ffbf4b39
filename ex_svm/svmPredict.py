from mlclass import Array, SvmModel


def svmPredict(model: SvmModel, X: Array) -> Array:
    """Classify examples with a model from svmTrain.

        score(x) = sum_i alpha_i y_i K(x_i, x) + b,  summed over the support vectors

    X is (m, n); a single example may be a vector. Returns (m,): 1 where the score is at least 0,
    else 0. model.decision(X) gives the scores themselves.
    """
    if not hasattr(model, "predict"):  # library only
        raise ValueError("model must come from svmTrain; are the arguments swapped?")
    return model.predict(X)
