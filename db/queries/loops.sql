-- Idioms that end with the character they start with.
SELECT word
FROM edges
WHERE dict = coalesce(:dict, 'xinhua') AND rule = 'char' AND head = tail
  AND word NOT IN (SELECT word FROM idioms WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of NOT NULL)
ORDER BY word;
