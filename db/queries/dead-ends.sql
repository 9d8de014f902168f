-- Endings that no idiom can follow, with how many idioms lead there.
SELECT tail, count(*) AS idioms, min(word) AS example
FROM edges
WHERE dict = coalesce(:dict, 'xinhua') AND rule = coalesce(:rule, 'sound')
  AND tail NOT IN (
      SELECT head FROM edges WHERE dict = coalesce(:dict, 'xinhua') AND rule = coalesce(:rule, 'sound')
  )
GROUP BY tail
ORDER BY idioms DESC, tail;
