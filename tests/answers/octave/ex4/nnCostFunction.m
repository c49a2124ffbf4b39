function [J grad] = nnCostFunction(nn_params, ...
                                   input_layer_size, ...
                                   hidden_layer_size, ...
                                   num_labels, ...
                                   X, y, lambda)
cut = hidden_layer_size * (input_layer_size + 1);
Theta1 = reshape(nn_params(1:cut), hidden_layer_size, []);
Theta2 = reshape(nn_params(cut + 1:end), num_labels, []);
m = size(X, 1);
J = 0;
Theta1_grad = zeros(size(Theta1));
Theta2_grad = zeros(size(Theta2));
% ========== YOUR CODE HERE ==========
Y = eye(num_labels)(y, :);
a1 = withOnes(X);
z2 = a1 * Theta1';
a2 = withOnes(sigmoid(z2));
h = sigmoid(a2 * Theta2');
J = sum(sum(-Y .* log(h) - (1 - Y) .* log(1 - h))) / m;
J += lambda / (2 * m) * (sumsq(Theta1(:, 2:end)(:)) + sumsq(Theta2(:, 2:end)(:)));

d3 = h - Y;
d2 = (d3 * Theta2(:, 2:end)) .* sigmoidGradient(z2);
Theta1_grad = d2' * a1 / m;
Theta2_grad = d3' * a2 / m;
Theta1_grad(:, 2:end) += lambda / m * Theta1(:, 2:end);
Theta2_grad(:, 2:end) += lambda / m * Theta2(:, 2:end);
% ====================================
grad = [Theta1_grad(:) ; Theta2_grad(:)];
end
