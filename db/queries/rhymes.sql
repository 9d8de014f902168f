-- Idioms that end in the same spoken final and tone as a given one.
SELECT i.word, i.pinyin, i.frequency
FROM syllables given
JOIN syllables last ON (last.dict, last.spoken_final, last.tone) = (given.dict, given.spoken_final, given.tone)
JOIN idioms i ON (i.dict, i.word) = (last.dict, last.word)
WHERE given.dict = coalesce(:dict, 'xinhua') AND given.position = length(given.word)
  AND given.word = (
      SELECT word FROM idioms
      WHERE dict = coalesce(:dict, 'xinhua') AND coalesce(:word, '一心一意') IN (word, simplified, traditional)
      ORDER BY word != coalesce(:word, '一心一意')
  )
  AND last.position = i.length AND i.word != given.word AND i.misspelling_of IS NULL
ORDER BY i.frequency DESC, i.word;
