function J = computeCostMulti(X, y, theta)
m = length(y);
J = 0;
% ========== YOUR CODE HERE ==========
J = (X*theta - y)' * (X*theta - y) / (2*m);
% ====================================
end
