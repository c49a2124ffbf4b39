function [J, grad] = costFunction(theta, X, y)
m = length(y);
J = 0;
grad = zeros(size(theta));
% ========== YOUR CODE HERE ==========
h = sigmoid(X * theta);
J = (1 / m) * sum(-y .* log(h) ... the positives' share
                  - (1 - y) .* log(1 - h));
grad = (h - y)' * X / m;  # a row
% ====================================
end
