function predictions = svmPredict(model, X)
  % 1 where the score is at least 0, else 0. A single example may be a column.
  if ~isfield(model, 'kernelMatrix')
    error('svmPredict: the model must come from svmTrain; are the arguments swapped?');
  end
  if columns(X) == 1 && columns(model.X) > 1
    X = X';
  end
  if columns(X) ~= columns(model.X)
    error('svmPredict: the model has %d features, but X has %d', columns(model.X), columns(X));
  end
  scores = model.kernelMatrix(X, model.X) * (model.alphas .* model.y) + model.b;
  predictions = double(scores >= 0);
end
