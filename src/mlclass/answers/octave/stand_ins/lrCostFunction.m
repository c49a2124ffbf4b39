function [J, grad] = lrCostFunction(theta, X, y, lambda)
  m = numel(y);
  z = X * theta;
  weights = [0; theta(2:end)];
  softplus = max(z, 0) + log1p(exp(-abs(z)));  % -log(1 - h), still finite where h rounds to 1
  J = (sum(softplus - y .* z) + lambda / 2 * sum(weights .^ 2)) / m;
  grad = (X' * (1 ./ (1 + exp(-z)) - y) + lambda * weights) / m;
end
