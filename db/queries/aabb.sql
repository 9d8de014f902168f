-- Idioms of the form AABB, such as 兢兢业业.
SELECT word, pinyin, frequency
FROM idioms
WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of IS NULL AND length = 4
  AND substr(word, 1, 1) = substr(word, 2, 1)
  AND substr(word, 3, 1) = substr(word, 4, 1)
  AND substr(word, 1, 1) != substr(word, 3, 1)
ORDER BY frequency DESC, word;
