function [outcome, used] = mlclass_call(request, inputs)
  % Call a student's function once. `used` lists the stand-ins that it called.
  clear('-global', 'mlclass_*');
  global mlclass_used mlclass_watched
  mlclass_used = struct();
  mlclass_watched = struct();
  for i = 1:numel(request.watched)
    mlclass_watched.(request.watched{i}) = [];
  end

  wanted = true(size(request.outputs));
  [values, failure, printed] = attempt(request.name, inputs, wanted);
  % An output that is never set is an error in Octave. Without it, the others can be had.
  again = failure;
  while ~isempty(again) && any(unset = wanted & is_unset(request.outputs, again))
    wanted(unset) = false;
    [values, again] = attempt(request.name, inputs, wanted);
  end

  if isempty(again)
    outcome.values = cellfun(@encoded, values, 'UniformOutput', false);
    imaginary = cellfun(@(value) iscomplex(value) && isequal(value, 1i), values);  % an unset J
    outcome.values(~wanted | imaginary) = {[]};
  else
    outcome.crash = crash_of(failure, request.own, numel(printed));
  end
  outcome.printed = printed(1:min(end, 2000));
  [used, outcome.watched] = noted();
end

function [values, failure, printed] = attempt(name, inputs, wanted)
  values = cell(size(wanted));
  failure = [];
  targets = '';
  for i = 1:numel(wanted)
    targets = [targets, merge(wanted(i), sprintf(' values{%d}', i), ' ~')];
  end
  call = 'feval(name, inputs{:});';
  if any(wanted)
    call = ['[', strrep(targets(2:end), ' ', ', '), '] = ', call];
  end
  mlclass_pass([]);
  printed = evalc(['try, ', call, ' catch failure, end']);
end

function unset = is_unset(outputs, failure)
  name = regexp(ascii(failure.message), '^''(\w+)'' undefined', 'tokens', 'once');
  place = regexp(ascii(failure.message), '^element number (\d+) undefined', 'tokens', 'once');
  unset = strcmp(outputs, [name{:}, '']);
  unset(str2double(place)) = true;
end

function text = ascii(text)
  text(double(text) > 126) = '?';  % regexp refuses what is not UTF-8
end

function crash = crash_of(failure, own, printed)
  % The fields of a Crash, with the innermost of the student's functions for its file.
  kind = regexp(failure.identifier, '^mlclass:(\w+)', 'tokens', 'once');
  fatal = ~isempty(kind);
  kind = [kind, {'error'}]{1};
  if strcmp(kind, 'Timeout') && printed > 100000
    kind = 'Flood';
  end
  crash = {kind, failure.message(1:min(end, 2000)), '', 0, '', fatal};
  for frame = failure.stack(:)'
    [~, name] = fileparts(frame.file);
    if any(strcmp(name, own)) && frame.line > 0
      crash(3:4) = {name, frame.line};
      return
    end
  end
end

function [used, watched] = noted()
  global mlclass_used mlclass_watched
  used = {};
  watched = struct();
  if isstruct(mlclass_used)  % `clear all` takes them away
    used = fieldnames(mlclass_used);
  end
  if isstruct(mlclass_watched)
    for [values, name] = mlclass_watched
      watched.(name) = num2cell(unique(real(double(values))));
    end
  end
end

function result = encoded(value)
  % Numbers as their shape and entries, anything else as a description.
  if ischar(value) || (iscellstr(value) && ~isempty(value))
    result = 'text';
  elseif iscell(value)
    result = 'a cell array';
  elseif ~isnumeric(value) && ~islogical(value)
    result = ['a ', strrep(class(value), '_', ' ')];
  elseif numel(value) > 100000
    result = ['a huge array of size ', sprintf('%dx', size(value))(1:end - 1)];
  elseif iscomplex(value) && any(imag(value(:)))
    result = 'complex numbers';
  else
    entries = permute(real(double(full(value))), ndims(value):-1:1);
    result = struct('shape', {num2cell(size(value))}, 'entries', {num2cell(entries(:))});
  end
end
