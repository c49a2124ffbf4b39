function mlclass_pass(new_deadline)
  % Called in each pass of a student's loop, to stop it on its own line when its time is up.
  % With an argument, it starts counting afresh; [] keeps the deadline.
  persistent passes = 0;
  persistent next_look = 0;
  persistent deadline = Inf;
  if nargin
    mlock();  % so that `clear all` leaves the deadline
    passes = next_look = 0;
    deadline = [new_deadline, deadline](1);
    silent_functions(false);
  elseif ++passes > next_look
    if cputime() > deadline
      error('mlclass:Timeout', 'its time is up');
    end
    next_look = passes + min(passes / 50, 100);  % the clock is slow to read
    % Only the first lines are ever shown, and a missing semicolon must not use the time up.
    silent_functions(passes > 10);
  end
end
