function [J, grad] = linearRegCostFunction(X, y, theta, lambda)
m = length(y);
J = 0;
grad = zeros(size(theta));
% ========== YOUR CODE HERE ==========
%{
for j = 1:n   my first try, which didn't work
%}
errors = X * theta - y;
J = halfSquare(errors) / m + lambda * halfSquare(theta(2:end)) / m;
grad = X' * errors / m;
grad(2:end) = grad(2:end) + lambda / m * theta(2:end);
% ====================================
grad = grad(:);
end

function s = halfSquare(v)
  s = sum(v .^ 2) / 2;
end
