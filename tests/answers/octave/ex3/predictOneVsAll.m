function p = predictOneVsAll(all_theta, X)
m = size(X, 1);
p = zeros(size(X, 1), 1);
X = [ones(m, 1) X];
% ========== YOUR CODE HERE ==========
[~, p] = max(sigmoid(X * all_theta'), [], 2);
% ====================================
end
