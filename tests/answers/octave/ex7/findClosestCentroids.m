function idx = findClosestCentroids(X, centroids)
K = size(centroids, 1);
idx = zeros(size(X,1), 1);
% ========== YOUR CODE HERE ==========
for i = 1:size(X, 1)
  [~, idx(i)] = min(sum(bsxfun(@minus, centroids, X(i, :)) .^ 2, 2));
end
% ====================================
end
