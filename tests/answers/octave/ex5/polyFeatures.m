function [X_poly] = polyFeatures(X, p)
X_poly = zeros(numel(X), p);
% ========== YOUR CODE HERE ==========
j = 0;
do
  j++;
  X_poly(:, j) = X .^ j;
until j == p
% ====================================
end
