function centroids = kMeansInitCentroids(X, K)
centroids = zeros(K, size(X, 2));
% ========== YOUR CODE HERE ==========
order = randperm(size(X, 1));
centroids = X(order(1:K), :);
% ====================================
end
