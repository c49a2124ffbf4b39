function [J, grad] = costFunctionReg(theta, X, y, lambda)
m = length(y);
J = 0;
grad = zeros(size(theta));
% ========== YOUR CODE HERE ==========
[J, grad] = costFunction(theta, X, y);
theta(1) = 0;
J = J + lambda / (2 * m) * sumsq(theta);
grad = grad(:) + lambda / m * theta;
% ====================================
end
