function [J, grad] = lrCostFunction(theta, X, y, lambda)
m = length(y);
J = 0;
grad = zeros(size(theta));
% ========== YOUR CODE HERE ==========
h = sigmoid(X * theta);
temp = [0; theta(2:end)];
J = (-y' * log(h) - (1 - y)' * log(1 - h)) / m + lambda / (2 * m) * (temp' * temp);
grad = X' * (h - y) / m + lambda / m * temp;
% ====================================
grad = grad(:);
end
