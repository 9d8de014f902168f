-- Who wins from each start, and by which idiom, as far as `miti solitaire solve` has come.
SELECT node, verdict, idiom
FROM solutions
WHERE dict = coalesce(:dict, 'xinhua') AND rule = coalesce(:rule, 'sound')
  AND tier = CAST(coalesce(:tier, '2') AS INTEGER)
  AND coalesce(length, 0) = CAST(coalesce(:length, '0') AS INTEGER) AND phrases = CAST(coalesce(:phrases, '0') AS INTEGER)
ORDER BY verdict DESC, node;
