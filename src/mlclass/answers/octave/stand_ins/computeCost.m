function J = computeCost(X, y, theta)
  J = sum((X * theta - y) .^ 2) / (2 * numel(y));
end
