-- Four-character idioms with a given pattern of tones.
SELECT word, pinyin, frequency
FROM idioms
WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of IS NULL AND length = 4 AND word IN (
    SELECT word
    FROM syllables
    WHERE dict = coalesce(:dict, 'xinhua')
      AND tone = CAST(substr(coalesce(:tones, '1234'), position, 1) AS INTEGER) AND position <= 4
    GROUP BY word
    HAVING count(*) = 4
)
ORDER BY frequency DESC, word;
