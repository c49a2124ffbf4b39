function mlclass_size(key, value)
  % Note the size of a student's variable, to be sent back among the watched values.
  global mlclass_watched
  mlclass_watched.(key) = size(value);
end
