-- Idioms that end with the character they start with.
SELECT word
FROM edges
WHERE dict = coalesce(:dict, 'xinhua') AND rule = 'char' AND head = tail
ORDER BY word;
