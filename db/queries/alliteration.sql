-- Idioms whose syllables all have one initial.
SELECT word, min(initial) AS initial
FROM syllables
WHERE dict = :dict
GROUP BY word
HAVING count(DISTINCT initial) = 1
ORDER BY initial, word;
