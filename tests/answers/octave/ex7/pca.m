function [U, S] = pca(X)
[m, n] = size(X);
U = zeros(n);
S = zeros(n);
% ========== YOUR CODE HERE ==========
[U, S, V] = svd(X' * X / m);
% ====================================
end
