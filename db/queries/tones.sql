-- Four-character idioms with a given pattern of tones.
-- default: tones=1234
SELECT word, pinyin, frequency
FROM idioms
WHERE dict = :dict AND misspelling_of IS NULL AND length = 4 AND word IN (
    SELECT word
    FROM syllables
    WHERE dict = :dict AND tone = CAST(substr(:tones, position, 1) AS INTEGER) AND position <= 4
    GROUP BY word
    HAVING count(*) = 4
)
ORDER BY frequency DESC, word;
