function A = withOnes(A)
  A = [ones(rows(A), 1) A];
