function text = mlclass_json(value)
  % A string, with a character for each byte; or a list, of a cell's items or an array's numbers.
  if ischar(value)
    text = ['"', sprintf(merge(isempty(value), '', '\\u%04x'), double(value)), '"'];
  elseif isempty(value)
    text = '[]';
  elseif iscell(value)
    text = sprintf('%s,', cellfun(@mlclass_json, value, 'UniformOutput', false){:});
    text = ['[', text(1:end - 1), ']'];
  else
    text = ['[', sprintf('%.17g,', value)(1:end - 1), ']'];
    text = strrep(strrep(text, 'NA', 'NaN'), 'Inf', 'Infinity');
  end
end
