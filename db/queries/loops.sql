-- Idioms that end with the character they start with.
SELECT word
FROM edges
WHERE dict = :dict AND rule = 'char' AND head = tail
ORDER BY word;
