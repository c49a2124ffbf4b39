function J = computeCost(X, y, theta)
m = length(y);
J = 0;
% ========== YOUR CODE HERE ==========
for i = 1:m, J += (X(i,:)*theta - y(i))**2; endfor
J /= 2*m
% ====================================
end
