function p = predict(Theta1, Theta2, X)
m = size(X, 1);
p = zeros(size(X, 1), 1);
% ========== YOUR CODE HERE ==========
layer = @(A, Theta) sigmoid([ones(m, 1), A] * Theta');
[best p] = max(layer(layer(X, Theta1), Theta2), [], 2);
p = int32(p);
% ====================================
end
