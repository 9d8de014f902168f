-- Endings that no idiom can follow, with how many idioms lead there.
-- default: rule=sound
SELECT tail, count(*) AS idioms, min(word) AS example
FROM edges
WHERE dict = :dict AND rule = :rule
  AND tail NOT IN (SELECT head FROM edges WHERE dict = :dict AND rule = :rule)
GROUP BY tail
ORDER BY idioms DESC, tail;
