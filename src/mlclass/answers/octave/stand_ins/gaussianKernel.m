function sim = gaussianKernel(x1, x2, sigma)
  sim = exp(-sumsq(x1(:) - x2(:)) / (2 * sigma ^ 2));
end
