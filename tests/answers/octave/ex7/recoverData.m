function X_rec = recoverData(Z, U, K)
X_rec = zeros(size(Z, 1), size(U, 1));
% ========== YOUR CODE HERE ==========
X_rec = Z * U(:, 1:K).';
% ====================================
end
