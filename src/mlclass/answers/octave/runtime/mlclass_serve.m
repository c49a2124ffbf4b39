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
    send(struct('ready', true));
    used = answer(request);
    leave(folder, scratch, request);
    send(struct('done', {used}, 'spent', request.spent));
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
  for generator = {@rand, @randn, @rande, @randg, @randp}
    generator{1}('state', 0);  % so that the same answer gets the same verdict
  end
end

function leave(folder, scratch, request)
  cd(scratch);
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
  mlclass_pass(cputime() + request.seconds);
  used = {};
  for i = 1:numel(request.calls)
    [outcome, called] = mlclass_call(request, request.calls{i});
    used = [used; called];
    send(struct('outcome', outcome));
    if isfield(outcome, 'crash') && outcome.crash{6}
      return
    end
  end
end

function send(reply)
  fputs(stdout, [mlclass_json(reply), "\n"]);
  fflush(stdout);
end
