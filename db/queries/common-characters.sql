-- The characters that stand in the most idioms.
SELECT char, count(DISTINCT word) AS idioms
FROM syllables
WHERE dict = coalesce(:dict, 'xinhua')
  AND word NOT IN (SELECT word FROM idioms WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of NOT NULL)
GROUP BY char
ORDER BY idioms DESC, char
LIMIT 50;
