function model = svmTrain(X, Y, C, kernelFunction, tol, max_passes)
  % Solve the dual problem exactly, so that tol and max_passes have no effect.
  if numel(Y) ~= rows(X)
    error('svmTrain: X has %d rows, but there are %d labels', rows(X), numel(Y));
  elseif ~isscalar(C) || ~(C > 0)
    error('svmTrain: C must be one positive number');
  elseif ~is_function_handle(kernelFunction)
    error('svmTrain: the kernel must be a function, as in @(x1, x2) gaussianKernel(x1, x2, sigma)');
  end
  m = rows(X);
  y = 2 * (Y(:) > 0) - 1;
  kernelMatrix = vectorised(kernelFunction, X);
  K = kernelMatrix(X, X);

  Q = (y * y') .* (K + K') / 2 + 1e-10 * eye(m);
  alphas = qp(zeros(m, 1), Q, -ones(m, 1), y', 0, zeros(m, 1), C * ones(m, 1), ...
              struct('MaxIter', 100 * m));

  % The KKT conditions hold b between these gaps; they meet if any alpha is off its bounds.
  gaps = y - K * (alphas .* y);
  support = alphas > 1e-8 * min(C, 1);
  room = alphas < C * (1 - 1e-8);
  lower = gaps((y > 0 & room) | (y < 0 & support));
  upper = gaps((y < 0 & room) | (y > 0 & support));
  bounds = [max(lower), min(upper)];

  model = struct('X', X(support, :), 'y', y(support), 'alphas', alphas(support), ...
                 'b', sum(bounds) / numel(bounds), 'w', X' * (alphas .* y), ...
                 'kernelFunction', kernelFunction, 'kernelMatrix', kernelMatrix);
end

function kernelMatrix = vectorised(kernel, X)
  % A function for the kernel between all rows of A and of B. A call for each pair is slow, so a
  % kernel that behaves as a Gaussian is worked out from the distances.
  x = X(1, :)';
  distances = 10 .^ [0, -2, -4, 2];
  for distance = distances
    value = kernel(x, x + distance * eye(numel(x), 1));
    if ~isscalar(value)
      error('svmTrain: the kernel must return one number');
    elseif value > 1e-200 && value < 1 - 1e-6
      break
    end
  end
  gamma = -log(value) / distance ^ 2;
  kernelMatrix = @(A, B) exp(-gamma * sumsq(permute(A, [1 3 2]) - permute(B, [3 1 2]), 3));

  near = x' + [0; 0.4; -1.3] * (1:numel(x)) / sqrt(abs(gamma));
  if ~all(abs(kernelMatrix(x', near) - pairwise(kernel, x', near)) < 1e-9)
    kernelMatrix = @(A, B) pairwise(kernel, A, B);
  end
end

function K = pairwise(kernel, A, B)
  K = zeros(rows(A), rows(B));
  for i = 1:rows(A)
    for j = 1:rows(B)
      K(i, j) = kernel(A(i, :)', B(j, :)');
    end
  end
end
