function vocabList = getVocabList()
file = fopen('vocab.txt');
vocabList = cell(1899, 1);
for i = 1:1899
    fscanf(file, '%d', 1);
    vocabList{i} = fscanf(file, '%s', 1);
end
fclose(file);
end
