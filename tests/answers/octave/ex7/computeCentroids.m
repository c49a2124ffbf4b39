function centroids = computeCentroids(X, idx, K)
[m n] = size(X);
centroids = zeros(K, n);
% ========== YOUR CODE HERE ==========
for k = 1:K
  centroids(k, :) = mean(X(idx == k, :), 1);
end
% ====================================
end
