function mlclass_serve()
  % The child process: call a student's function and send back what happened. It judges nothing.
  % session.py frames the requests, and answers/replies.py describes the replies.
  crash_dumps_octave_core(false);
  confirm_recursive_rmdir(false);
  page_screen_output(false);
  warning('off', 'all');
  scratch = pwd();

  while true
    digits = fread(stdin, [1, 10], 'uchar=>char');
    if numel(digits) < 10
      return
    end
    request = eval(fread(stdin, [1, str2double(digits)], 'uchar=>char'));
    folder = tempname(scratch);
    enter(folder, request);
    send('{"ready":true}');
    if isfield(request, 'repairs')
      used = {};
      attempt(request);
    else
      used = answer(request);
    end
    leave(folder, scratch, request);
    send('{"done":%s,"spent":%d}', mlclass_json(used), request.spent);
  end
end

function enter(folder, request)
  mkdir(folder);
  for i = 1:numel(request.files)
    [name, content] = request.files{i}{:};
    store([folder, '/', name], content);
  end
  for i = 1:numel(request.data)
    [name, origin] = request.data{i}{:};
    file = fopen(origin, 'r');
    if file >= 0
      store([folder, '/', name], fread(file, Inf, 'uint8=>uint8'));
      fclose(file);
    end
  end
  cd(folder);
  forget(request);
end

function leave(folder, scratch, request)
  builtin('cd', scratch);  % the answer may have had a guard in place of cd
  forget(request);
  fclose('all');
  [~] = rmdir(folder, 's');
end

function store(path, content)
  file = fopen(path, 'w');
  fwrite(file, content);
  fclose(file);
end

function forget(request)
  % Octave would go on using a function that it has read, with its persistent variables.
  clear('-functions', request.functions{:});
  clear('-global');
end

function used = answer(request)
  % Send each call's outcome, and return the stand-ins that were called.
  seed();
  mlclass_pass(cputime() + request.seconds, Inf);
  used = {};
  for i = 1:numel(request.calls)
    [outcome, fatal, called] = mlclass_call(request, request.calls{i});
    used = [used; called];
    send('{"outcome":%s}', outcome);
    if fatal
      return
    end
  end
end

function attempt(request)
  % Make the calls with each repair's files in turn, until their work passes the allowance.
  most_passes = 25000;  % of all loops in one call; more is a runaway
  missing_function_hook('', 'local');  % its search of Octave's packages is slow
  spent = 0;
  for i = 1:numel(request.repairs)
    for file = request.repairs{i}'
      [name, text] = file{1}{:};
      store([name, '.m'], text);
      clear('-functions', name);
    end
    seed();
    mlclass_pass(Inf, most_passes);
    outcomes = '';
    work = 1000;
    for k = 1:numel(request.calls)
      [outcome, fatal, ~, more] = mlclass_call(request, request.calls{k});
      outcomes = [outcomes, ',', outcome];
      work += more;
      if fatal
        break
      end
    end
    send('{"attempt":[%s],"work":%d}', outcomes(2:end), work);
    spent += work;
    if spent > request.allowance
      return
    end
  end
end

function seed()
  % So that the same answer gets the same verdict.
  rand('state', 0);
  randn('state', 0);
end

function send(form, varargin)
  printf([form, '\n'], varargin{:});
  fflush(stdout);
end
