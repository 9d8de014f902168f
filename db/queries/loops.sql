-- Idioms that end with the character they start with.
SELECT word
FROM edges
WHERE dict = :dict AND rule = 'char' AND head = tail
  AND word NOT IN (SELECT word FROM idioms WHERE dict = :dict AND misspelling_of NOT NULL)
ORDER BY word;
