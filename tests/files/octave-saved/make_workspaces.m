% Writes the workspace_* and appended_* samples: octave-cli make_workspaces.m (Octave 7.3).
save_header_format_string('# Created by Octave');

X = [1 2; 3 4]; y = [0; 1]; last = 9; cube = reshape(1:24, 2, 3, 4); bytes = uint8(cube);
quoted = "größer\r\n\r\n\r\n\n# name: y\n# type: scalar\n7\n"; lines = ['abc'; 'def']; blank = '';
record.X = 5; record.inner = {1, 'a', {2}}; records = struct('y', {1, 2}); bare = struct();
cells = {1, 'x'; [1 2], struct('y', 3)}; deep = cell(1, 1, 2); empty = {}; z = 1i;
shifted = @(x) x + y; named = @sin;
names = {'X', 'y', 'quoted', 'lines', 'blank', 'record', 'records', 'bare', 'cells', 'deep', ...
         'empty', 'z', 'cube', 'bytes'};
save('workspace_text.mat', names{:}, 'named', 'shifted', 'last');
save('-v6', 'workspace_v6.mat', names{:}, 'last');
save('-v7', 'workspace_v7.mat', names{:}, 'last');

for form = {'text', 'v4', 'v7'}
  file = ['appended_' form{1} '.mat'];
  X = [1 2; 3 4]; was_text = 'hi'; now_text = 1;
  save(['-' form{1}], file, 'X', 'was_text', 'now_text');
  X = [5 6 7]; was_text = 8; now_text = 'hi';
  save(['-' form{1}], '-append', file, 'X', 'was_text', 'now_text');
end
