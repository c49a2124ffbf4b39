function print_usage(name)
  % In place of Octave's own, which starts another program to format the function's manual.
  if nargin == 0
    name = dbstack(1)(1).name;
  end
  error('Octave:invalid-fun-call', 'Invalid call to %s', name);
end
