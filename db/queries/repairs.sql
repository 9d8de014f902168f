-- Idioms whose published reading was changed, the commonest first.
SELECT word, source_pinyin, pinyin, origin
FROM idioms
WHERE dict = coalesce(:dict, 'xinhua') AND origin IN ('repaired', 'ruling') AND source_pinyin != pinyin
ORDER BY frequency DESC, word;
