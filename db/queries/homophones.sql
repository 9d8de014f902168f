-- Different idioms that are read exactly alike.
SELECT pinyin, group_concat(word, ' ') AS words
FROM idioms
WHERE dict = coalesce(:dict, 'xinhua') AND misspelling_of IS NULL
GROUP BY pinyin
HAVING count(*) > 1
ORDER BY max(frequency) DESC, pinyin;
