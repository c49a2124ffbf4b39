function [outcome, fatal, used, work] = mlclass_call(request, inputs)
  % Call a student's function once. The outcome is JSON, `used` lists the stand-ins that it called,
  % and `work` is counted in units of about a microsecond.
  global mlclass_used mlclass_watched mlclass_work
  mlclass_used = mlclass_watched = struct();
  mlclass_work = 0;
  for i = 1:numel(request.watched)
    mlclass_watched.(request.watched{i}) = [];
  end

  wanted = true(size(request.outputs));
  [values, failure, printed] = attempt(request.name, inputs, wanted);
  % An output that is never set is an error in Octave. Without it, the others can be had.
  again = failure;
  while ~isempty(again) && any(unset = wanted & is_unset(request.outputs, again.message))
    wanted(unset) = false;
    [values, again] = attempt(request.name, inputs, wanted);
  end

  if isempty(again)
    fatal = false;
    outcome = '';
    for i = 1:numel(values)
      outcome = [outcome, ',', merge(wanted(i), encoded(values{i}), 'null')];
    end
    outcome = ['"values":[', outcome(2:end), ']'];
  else
    [outcome, fatal] = crash_of(failure, request.own, numel(printed));
  end
  [used, watched, work] = noted(request.watched);
  work += 700 + 15 * mlclass_pass([]) + 4000 * ~isempty(failure);
  printed = mlclass_json(printed(1:min(end, 2000)));
  outcome = ['{', outcome, ',"printed":', printed, ',"watched":{', watched, '}}'];
end

function [values, failure, printed] = attempt(name, inputs, wanted)
  values = cell(size(wanted));
  failure = [];
  targets = '';
  for i = 1:numel(wanted)
    targets = [targets, merge(wanted(i), sprintf(',values{%d}', i), ',~')];
  end
  call = [merge(any(wanted), ['[', targets(2:end), '] = '], ''), 'feval(name, inputs{:});'];
  mlclass_pass([]);
  printed = evalc(['try, ', call, ' catch failure, end']);
end

function unset = is_unset(outputs, message)
  quoted = message(2:find([message(2:end), "'"] == "'", 1));
  unset = strcmp(outputs, quoted) & ~isempty(strfind(message, 'undefined'));
  unset(sscanf(message, 'element number %d undefined')) = true;
  unset = unset(1:numel(outputs));
end

function [crash, fatal] = crash_of(failure, own, printed)
  % The fields of a Crash, with the innermost of the student's functions for its file.
  fatal = strncmp(failure.identifier, 'mlclass:', 8);
  kind = merge(fatal, failure.identifier(9:end), 'error');
  if strcmp(kind, 'Timeout') && printed > 100000
    kind = 'Flood';
  end
  file = '';
  line = 0;
  for frame = failure.stack(:)'
    name = frame.file(find(frame.file == '/' | frame.file == '\', 1, 'last') + 1:end - 2);
    if any(strcmp(name, own)) && frame.line > 0
      file = name;
      line = frame.line;
      break
    end
  end
  message = mlclass_json(failure.message(1:min(end, 2000)));
  crash = sprintf('"crash":["%s",%s,"%s",%d,"",%s]', ...
                  kind, message, file, line, merge(fatal, 'true', 'false'));
end

function [used, watched, work] = noted(tried)
  global mlclass_used mlclass_watched mlclass_work
  used = {};
  watched = '';
  work = sum(mlclass_work);
  if isstruct(mlclass_used)  % `clear all` takes them away
    used = fieldnames(mlclass_used);
  end
  if isstruct(mlclass_watched)
    for [values, name] = mlclass_watched
      if any(strcmp(name, tried))
        values = unique(real(double(values)));
      end
      watched = [watched, ',"', name, '":', mlclass_json(values)];
    end
  end
  watched = watched(2:end);
end

function text = encoded(value)
  % Numbers as their shape and entries, anything else as a description.
  if ischar(value) || (iscellstr(value) && ~isempty(value))
    text = '"text"';
  elseif iscell(value)
    text = '"a cell array"';
  elseif ~isnumeric(value) && ~islogical(value)
    text = ['"a ', strrep(class(value), '_', ' '), '"'];
  elseif numel(value) > 100000
    text = ['"a huge array of size ', sprintf('%dx', size(value))(1:end - 1), '"'];
  elseif iscomplex(value) && any(imag(value(:)))
    % A J that is never set is the imaginary unit.
    text = merge(isequal(value, 1i), 'null', '"complex numbers"');
  else
    entries = permute(real(double(full(value))), ndims(value):-1:1);
    text = ['{"shape":', mlclass_json(size(value)), ',"entries":', mlclass_json(entries), '}'];
  end
end
