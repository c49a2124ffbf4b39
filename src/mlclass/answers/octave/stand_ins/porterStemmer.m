function word = porterStemmer(word)
  % Porter's stemming algorithm (1980), with the small changes of its author's own programs.
  word = lower(word);
  if numel(word) <= 2
    return
  end

  % Step 1: plurals, -ed and -ing, and a final y.
  word = withoutVerbEnding(regexprep(word, '(?<=ss|i)es$|(?<!s)s$', '', 'once'));
  if word(end) == 'y' && any(pattern(word(1:end - 1)) == 'v')
    word(end) = 'i';
  end

  % Steps 2 to 4: peel suffixes off, for as long as enough of the word remains.
  word = replaceSuffix(word, 1, {
    'ational', 'ate'; 'tional', 'tion'; 'enci', 'ence'; 'anci', 'ance'; 'izer', 'ize';
    'bli', 'ble'; 'alli', 'al'; 'entli', 'ent'; 'eli', 'e'; 'ousli', 'ous'; 'ization', 'ize';
    'ation', 'ate'; 'ator', 'ate'; 'alism', 'al'; 'iveness', 'ive'; 'fulness', 'ful';
    'ousness', 'ous'; 'aliti', 'al'; 'iviti', 'ive'; 'biliti', 'ble'; 'logi', 'log'});
  word = replaceSuffix(word, 1, {
    'icate', 'ic'; 'ative', ''; 'alize', 'al'; 'iciti', 'ic'; 'ical', 'ic'; 'ful', ''; 'ness', ''});
  stem = regexprep(word, ['(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|', ...
                          'ism|ate|iti|ous|ive|ize)$'], '', 'once');
  if measure(stem) > 1
    word = stem;
  end

  % Step 5: a final e, and a final double l.
  stem = word(1:end - 1);
  if word(end) == 'e' && measure(stem) > 0 && ~isShort(stem)
    word = stem;
  end
  if endsIn(word, 'll') && measure(word) > 1
    word(end) = [];
  end
end

function word = withoutVerbEnding(word)
  stem = regexprep(word, '(ed|ing)$', '', 'once');
  if endsIn(word, 'eed')
    word = word(1:end - (measure(word(1:end - 3)) > 0));
  elseif numel(stem) < numel(word) && any(pattern(stem) == 'v')
    word = stem;
    if endsIn(stem, 'at|bl|iz') || isShort(stem)
      word = [stem, 'e'];
    elseif endsIn(stem, '([^lsz])\2') && pattern(stem)(end) == 'c'
      word(end) = [];
    end
  end
end

function word = replaceSuffix(word, least, rules)
  % Apply the first rule whose suffix fits, if the stem's measure is at least `least`.
  starts = regexp(word, strcat(rules(:, 1), '$'), 'once');
  rule = find(~cellfun('isempty', starts), 1);
  if ~isempty(rule) && measure(word(1:starts{rule} - 1)) >= least
    word = [word(1:starts{rule} - 1), rules{rule, 2}];
  end
end

function marks = pattern(word)
  % Mark consonants and vowels: 'toy' gives 'cvc'. After a consonant, y is a vowel.
  vowel = any(word(:)' == ('aeiou')', 1);
  for i = find(word(2:end) == 'y') + 1
    vowel(i) = ~vowel(i - 1);
  end
  marks = 'cv'(vowel + 1);
end

function count = measure(stem)
  count = numel(strfind(pattern(stem), 'vc'));
end

function short = isShort(stem)
  short = measure(stem) == 1 && endsIn(pattern(stem), 'cvc') && ~any(stem(end) == 'wxy');
end

function found = endsIn(word, endings)
  found = ~isempty(regexp(word, ['(', endings, ')$'], 'once'));
end
