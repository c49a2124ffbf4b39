function p = predict(theta, X)
m = size(X, 1);
p = zeros(m, 1);
% ========== YOUR CODE HERE ==========
p = (sigmoid(X * theta) >= 0.5)';
% ====================================
end
