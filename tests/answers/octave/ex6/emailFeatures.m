function x = emailFeatures(word_indices)
n = 1899;
x = zeros(n, 1);
% ========== YOUR CODE HERE ==========
x = sparse(x);
x(word_indices) = 1
% ====================================
end
