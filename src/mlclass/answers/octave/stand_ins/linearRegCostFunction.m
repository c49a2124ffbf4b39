function [J, grad] = linearRegCostFunction(X, y, theta, lambda)
  m = numel(y);
  errors = X * theta - y;
  weights = [0; theta(2:end)];
  J = (sum(errors .^ 2) + lambda * sum(weights .^ 2)) / (2 * m);
  grad = (X' * errors + lambda * weights) / m;
end
