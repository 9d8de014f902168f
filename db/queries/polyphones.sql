-- Characters that the idioms read in more than one way.
SELECT char, group_concat(DISTINCT syllable || tone) AS readings, count(*) AS uses
FROM syllables
WHERE dict = coalesce(:dict, 'xinhua')
  AND word NOT IN (SELECT word FROM idioms WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of NOT NULL)
GROUP BY char
HAVING count(DISTINCT syllable || tone) > 1
ORDER BY uses DESC, char;
