% Writes the types_* and other_* samples: octave-cli make_types.m (they come from Octave 7.3).
save_header_format_string('# Created by Octave');

scalar = 2.5; truth = true; small = int8(-3); singles = single([1.5 2; 3 4]);
bytes = uint8([1 2 3; 4 5 6]); truths = [true false; false false];
odd = 1:2:9; tenths = 0:0.1:0.3; down = 5:-1:1; found = find([0 1 1]);
identity = eye(3); diagonal = 2 * eye(2, 3); shuffle = eye(3)(:, [2 3 1]);
nothing = []; no_rows = zeros(0, 3); no_columns = zeros(3, 0); special = [NaN Inf -Inf NA];
few = sparse([0 2; 3 0; 0 0]); few_truths = sparse([false true; true true]); none = sparse(2, 3);
global shared; shared = [1 2];
save types_text.mat
save -v6 types_v6.mat
save -v7 types_v7.mat
save -zip zipped.mat scalar

others = struct('text', 'hi', 'cell', {{1, 2}}, 'struct', struct('a', 1), ...
                'complex', [1i 2]);
for [odd_one, kind] = others
  save(['other_' kind '_text.mat'], 'scalar', 'odd_one');
  save('-v7', ['other_' kind '_v7.mat'], 'scalar', 'odd_one');
end
