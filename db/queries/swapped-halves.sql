-- Pairs of idioms with their halves swapped, such as 长治久安 and 久安长治.
SELECT a.word, b.word AS swapped
FROM idioms a
JOIN idioms b ON b.dict = a.dict AND b.word = substr(a.word, 3) || substr(a.word, 1, 2)
WHERE a.dict = coalesce(:dict, 'xinhua') AND a.length = 4 AND a.word < b.word
  AND a.misspelling_of IS NULL AND b.misspelling_of IS NULL
ORDER BY a.frequency + b.frequency DESC, a.word;
