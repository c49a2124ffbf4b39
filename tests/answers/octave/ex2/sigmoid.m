function g = sigmoid(z)
g = zeros(size(z));
% ========== YOUR CODE HERE ==========
g = 1 ./ (1 + e .^ -z);
% ====================================
endfunction
