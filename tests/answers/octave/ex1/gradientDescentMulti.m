function [theta, J_history] = gradientDescentMulti(X, y, theta, alpha, num_iters)
m = length(y);
J_history = zeros(num_iters, 1);
for iter = 1:num_iters
% ========== YOUR CODE HERE ==========
theta -= alpha * (1/m) * sum((X*theta - y) .* X, 1)';
% ====================================
    J_history(iter) = computeCostMulti(X, y, theta);
end
end
