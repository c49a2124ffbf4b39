function [X_norm, mu, sigma] = featureNormalize(X)
X_norm = X;
mu = zeros(1, size(X, 2));
sigma = zeros(1, size(X, 2));
% ========== YOUR CODE HERE ==========
mu = mean(X);
sigma = std(X);
X_norm = (X .- repmat(mu, rows(X), 1)) ./ sigma;
% ====================================
end
