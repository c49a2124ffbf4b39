function [x, costs, steps] = fmincg(f, x, options, varargin)
  % Minimise f, which returns a cost and its gradient, in at most options.MaxIter steps of BFGS.
  limit = 100;
  if nargin > 2 && isfield(options, 'MaxIter') && ~isempty(options.MaxIter)
    limit = options.MaxIter;
  end
  [cost, grad] = feval(f, x, varargin{:});
  if ~isscalar(cost) || numel(grad) ~= numel(x)
    error('fmincg: the function must return a scalar value, and a gradient as long as its input');
  end

  H = eye(numel(x));  % the estimate of the inverse Hessian
  costs = zeros(0, 1);
  while numel(costs) < limit && norm(grad(:)) > 1e-8
    move = -H * grad(:);
    for halving = 1:40
      next = x + reshape(move, size(x));
      [next_cost, next_grad] = feval(f, next, varargin{:});
      if next_cost < cost + 1e-4 * grad(:)' * move
        break
      end
      move = move / 2;
    end
    if ~(next_cost < cost)
      break
    end

    change = next_grad(:) - grad(:);
    curvature = change' * move;
    if curvature > 0
      V = eye(numel(x)) - move * change' / curvature;
      H = V * H * V' + move * move' / curvature;
    end
    x = next;
    cost = next_cost;
    grad = next_grad;
    costs(end + 1, 1) = cost;
  end
  steps = numel(costs);
end
