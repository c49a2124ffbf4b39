function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
  m = numel(y);
  J_history = zeros(num_iters, 1);
  for step = 1:num_iters
    theta = theta - alpha * X' * (X * theta - y) / m;
    J_history(step) = sum((X * theta - y) .^ 2) / (2 * m);
  end
end
