-- Idioms that end in the same final and tone as a given one.
-- default: word=一心一意
SELECT i.word, i.pinyin, i.frequency
FROM syllables given
JOIN syllables last ON (last.dict, last.final, last.tone) = (given.dict, given.final, given.tone)
JOIN idioms i ON (i.dict, i.word) = (last.dict, last.word)
WHERE given.dict = :dict AND given.word = :word AND given.position = length(:word)
  AND last.position = i.length AND i.word != :word AND i.misspelling_of IS NULL
ORDER BY i.frequency DESC, i.word;
