-- The characters that stand in the most idioms.
SELECT char, count(DISTINCT word) AS idioms
FROM syllables
WHERE dict = coalesce(:dict, 'xinhua')
GROUP BY char
ORDER BY idioms DESC, char
LIMIT 50;
