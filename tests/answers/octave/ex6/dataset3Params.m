function [C, sigma] = dataset3Params(X, y, Xval, yval)
C = 1;
sigma = 0.3;
% ========== YOUR CODE HERE ==========
values = [0.01 0.03 0.1 0.3 1 3 10 30];
lowest = Inf;
for c = values
  for s = values
    model = svmTrain(X, y, c, @(x1, x2) gaussianKernel(x1, x2, s));
    err = mean(double(svmPredict(model, Xval) != yval));
    fprintf('C = %g, sigma = %g: %g\n', c, s, err);
    if err < lowest
      lowest = err; C = c; sigma = s;
    endif
  endfor
endfor
% ====================================
end
