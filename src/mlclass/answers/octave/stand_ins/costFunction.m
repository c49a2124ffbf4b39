function [J, grad] = costFunction(theta, X, y)
  z = X * theta;
  softplus = max(z, 0) + log1p(exp(-abs(z)));  % -log(1 - h), still finite where h rounds to 1
  J = sum(softplus - y .* z) / numel(y);
  grad = X' * (1 ./ (1 + exp(-z)) - y) / numel(y);
end
