function A = warmUpExercise()
A = [];
% ========== YOUR CODE HERE ==========
A = eye(5)
% ====================================
end
