function [error_train, error_val] = learningCurve(X, y, Xval, yval, lambda)
  error_train = error_val = zeros(rows(X), 1);
  for i = 1:rows(X)
    theta = trainLinearReg(X(1:i, :), y(1:i), lambda);
    error_train(i) = linearRegCostFunction(X(1:i, :), y(1:i), theta, 0);
    error_val(i) = linearRegCostFunction(Xval, yval, theta, 0);
  end
end
