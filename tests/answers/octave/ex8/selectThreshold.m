function [bestEpsilon bestF1] = selectThreshold(yval, pval)
bestEpsilon = 0;
bestF1 = 0;
F1 = 0;
for epsilon = min(pval):(max(pval) - min(pval)) / 1000:max(pval)
% ========== YOUR CODE HERE ==========
flagged = pval < epsilon;
tp = sum(flagged & yval);
prec = tp / sum(flagged);
rec = tp / sum(yval);
F1 = 2 * prec * rec / (prec + rec);
% ====================================
    if F1 > bestF1
       bestF1 = F1;
       bestEpsilon = epsilon;
    end
end
end
