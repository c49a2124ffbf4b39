function Z = projectData(X, U, K)
Z = zeros(size(X, 1), K);
% ========== YOUR CODE HERE ==========
Z = X * U(:, 1:K);
% ====================================
end
