function theta = trainLinearReg(X, y, lambda)
  % The theta that minimises linearRegCostFunction. Of several that fit equally well, the shortest.
  if isempty(X)
    error('trainLinearReg: X is empty');
  elseif ~isequal(size(y), [rows(X), 1])
    error('trainLinearReg: X has %d rows, but y is %dx%d', rows(X), rows(y), columns(y));
  elseif ~isscalar(lambda)
    error('trainLinearReg: lambda must be one number, but is %dx%d', rows(lambda), columns(lambda));
  end
  penalty = sqrt(lambda) * eye(columns(X))(2:end, :);
  theta = pinv([X; penalty]) * [y; zeros(rows(penalty), 1)];
end
