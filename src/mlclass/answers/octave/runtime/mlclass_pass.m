function before = mlclass_pass(new_deadline, new_most)
  % Called in each pass of a student's loop, to stop it on its own line when its time is up.
  % With arguments, it returns the passes so far and counts afresh; [] keeps the limits.
  persistent passes = 0;
  persistent next_look = 0;
  persistent deadline = Inf;
  persistent most = Inf;
  if nargin
    before = passes;
    passes = next_look = 0;
    silent_functions(false);
    if nargin > 1
      mlock();  % so that `clear all` leaves the limits
      deadline = new_deadline;
      most = new_most;
    end
  elseif ++passes > next_look
    if passes > most || cputime() > deadline
      error('mlclass:Timeout', 'its time is up');
    end
    next_look = passes + min(passes / 10, 100);  % the clock is slow to read
    % Only the first lines are ever shown, and a missing semicolon must not use the time up.
    silent_functions(passes > 10);
  end
end
