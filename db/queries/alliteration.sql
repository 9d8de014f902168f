-- Idioms whose syllables all have one initial.
SELECT word, min(initial) AS initial
FROM syllables
WHERE dict = coalesce(:dict, 'xinhua')
  AND word NOT IN (SELECT word FROM idioms WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of NOT NULL)
GROUP BY word
HAVING count(DISTINCT initial) = 1 AND count(*) > 1 AND min(initial) != ''
ORDER BY initial, word;
