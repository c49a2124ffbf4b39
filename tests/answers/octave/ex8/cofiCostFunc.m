function [J, grad] = cofiCostFunc(params, Y, R, num_users, num_movies, ...
                                  num_features, lambda)
X = reshape(params(1:num_movies*num_features), num_movies, []);
Theta = reshape(params(num_movies*num_features+1:end), num_users, []);
J = 0;
X_grad = zeros(size(X));
Theta_grad = zeros(size(Theta));
% ========== YOUR CODE HERE ==========
errors = (X * Theta' - Y) .* R;
J = sum(sum(errors .^ 2)) / 2 + lambda / 2 * sum(params .^ 2);
X_grad = errors * Theta + lambda * X;
Theta_grad = errors' * X + lambda * Theta;
% ====================================
grad = [X_grad(:); Theta_grad(:)];
end
