-- Idioms that end in the same final and tone as a given one.
SELECT i.word, i.pinyin, i.frequency
FROM syllables given
JOIN syllables last ON (last.dict, last.final, last.tone) = (given.dict, given.final, given.tone)
JOIN idioms i ON (i.dict, i.word) = (last.dict, last.word)
WHERE given.dict = coalesce(:dict, 'xinhua') AND given.word = coalesce(:word, '一心一意')
  AND given.position = length(given.word)
  AND last.position = i.length AND i.word != given.word AND i.misspelling_of IS NULL
ORDER BY i.frequency DESC, i.word;
