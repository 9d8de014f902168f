-- 歇后语 with a four-character idiom inside the answer (import xiehouyu.json first).
WITH RECURSIVE place(start) AS (
    SELECT 1 UNION ALL SELECT start + 1 FROM place WHERE start < (SELECT max(length(answer)) FROM xiehouyu)
)
SELECT DISTINCT x.riddle, x.answer, i.word AS idiom
FROM xiehouyu x
CROSS JOIN place
CROSS JOIN idioms i ON i.dict = x.dict AND i.word = substr(x.answer, start, 4)
WHERE x.dict = coalesce(:dict, 'xinhua') AND start + 3 <= length(x.answer) AND i.misspelling_of IS NULL
ORDER BY i.frequency DESC, x.riddle;
