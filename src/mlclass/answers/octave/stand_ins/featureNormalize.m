function [X_norm, mu, sigma] = featureNormalize(X)
  mu = mean(X, 1);
  sigma = std(X, 0, 1);
  sigma(all(X == X(1, :), 1)) = 1;  % a constant column is only centred
  X_norm = (X - mu) ./ sigma;
end
