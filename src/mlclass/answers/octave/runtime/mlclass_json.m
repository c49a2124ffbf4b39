function text = mlclass_json(value)
  % A struct is an object, a cell is a list and [] is null. A string has a character for each byte.
  if ischar(value)
    text = ['"', sprintf(merge(isempty(value), '', '\\u%04x'), double(value)), '"'];
  elseif isstruct(value)
    text = '';
    for [member, name] = value
      text = [text, ',"', name, '":', mlclass_json(member)];
    end
    text = ['{', text(2:end), '}'];
  elseif iscell(value)
    text = ['[', items(value), ']'];
  elseif isempty(value)
    text = 'null';
  elseif islogical(value)
    text = merge(value, 'true', 'false');
  else
    text = items({value});
  end
end

function text = items(list)
  if isempty(list)
    text = '';
  elseif all(cellfun('isclass', list, 'double') & cellfun('numel', list) == 1)
    text = regexprep(sprintf(',%.17g', list{:}), {'^,', 'NA', 'Inf'}, {'', 'NaN', 'Infinity'});
  else
    text = sprintf(',%s', cellfun(@mlclass_json, list, 'UniformOutput', false){:})(2:end);
  end
end
