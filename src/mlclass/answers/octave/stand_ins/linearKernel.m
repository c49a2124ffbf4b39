function sim = linearKernel(x1, x2)
  sim = x1(:)' * x2(:);
end
