function word_indices = processEmail(email_contents)
vocabList = getVocabList();
word_indices = [];

rest = regexprep(lower(email_contents), ...
    {'<[^<>]+>', '[0-9]+', 'https?://\S*', '\S+@\S+', '[$]+'}, ...
    {' ', 'number', 'httpaddr', 'emailaddr', 'dollar'});
fprintf('\n== The words ==\n');
while ~isempty(rest)
    [str, rest] = ...
        strtok(rest, [' %#@$/.,:;-&*+=?!_''"<>(){}[]' char([10 13])]);
    str = regexprep(str, '[^a-z0-9]', '');
    try str = porterStemmer(str);
    catch str = ''; continue;
    end;
    if isempty(str), continue; end
% ========== YOUR CODE HERE ==========
for i = 1:length(vocabList)
    if strcmp(vocabList{i}, str)
        word_indices = [word_indices ; i];
    end
end
% ====================================
    fprintf('%s ', str);
end
end
