function [mu sigma2] = estimateGaussian(X)
[m, n] = size(X);
mu = zeros(n, 1);
sigma2 = zeros(n, 1);
% ========== YOUR CODE HERE ==========
mu = mean(X);
sigma2 = var(X, 1);
% ====================================
end
