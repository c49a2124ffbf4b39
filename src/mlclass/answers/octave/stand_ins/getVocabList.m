function vocabList = getVocabList()
  % The words of vocab.txt in the current folder, as a cell column.
  vocabList = regexp(fileread('vocab.txt'), '(?<=\t)\S+', 'match')';
end
