-- Tells the query planner what the tables are like, and gives `explanation` its other name.

-- Chains are followed backwards as well as forwards. With `tail` first, the index is cheaper to fill.
CREATE INDEX edge_by_tail ON edge (tail, dictionary_id, rule);

-- Without statistics SQLite takes any indexed value to match about ten rows, though a dictionary has tens
-- of thousands, and so reads a whole dictionary in the inner loop of a join. Every dictionary has much the
-- same shape, so the figures are fixed: no import pays for an ANALYZE, and a query has one plan everywhere.
--
-- A figure is the number of rows, then how many share a value of the index's first column, of its first
-- two, and so on. A table that is created anew, and any new index, needs its row here.
ANALYZE sqlite_schema; -- creates sqlite_stat1
DELETE FROM sqlite_stat1 WHERE tbl IN (
    'dictionary', 'idiom', 'meaning', 'syllable', 'idiom_char', 'edge', 'finding', 'node_label',
    'restoration', 'hanzi', 'term', 'riddle', 'opener'
);
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('dictionary', 'sqlite_autoindex_dictionary_1', '3 1'),
    ('idiom', 'sqlite_autoindex_idiom_1', '60000 20000 1'),
    ('idiom', 'idiom_by_simplified', '3000 1000 1'),
    ('idiom', 'idiom_misspelt', '500 1'),
    ('meaning', NULL, '30000'),
    ('syllable', 'syllable_by_toneless', '2100 5'),
    ('syllable', 'syllable_by_initial', '2100 88'),
    ('syllable', 'syllable_by_final', '2100 57'),
    ('syllable', 'syllable_by_tone', '2100 420'),
    ('idiom_char', 'idiom_char', '250000 4 1 1'),
    ('idiom_char', 'idiom_char_by_syllable', '250000 200 40'),
    ('idiom_char', 'idiom_char_others', '10000 2 1 1'),
    ('edge', 'edge', '180000 3 1'),
    ('edge', 'edge_by_head', '180000 60000 20000 20 2'),
    ('edge', 'edge_by_tail', '180000 40 20 20'),
    ('finding', 'finding', '3000 1 1'),
    ('node_label', 'node_label', '15000 5000 1600 1'),
    ('restoration', 'sqlite_autoindex_restoration_1', '30000 10000 2 1 1'),
    ('hanzi', 'sqlite_autoindex_hanzi_1', '16000 1 1 1'),
    ('term', 'sqlite_autoindex_term_1', '260000 1 1 1'),
    ('riddle', 'sqlite_autoindex_riddle_1', '14000 1 1 1'),
    ('opener', 'opener', '30000 30000 15000 1');
ANALYZE sqlite_schema; -- makes this connection read them

DROP VIEW overrides;
CREATE VIEW overrides AS
SELECT d.name AS dict, o.word, o.action, o.pinyin, o.explanation, o.explanation AS meaning
FROM override o
JOIN dictionary d ON d.id = o.dictionary_id;

DROP VIEW characters;
CREATE VIEW characters AS
SELECT d.name AS dict, h.char, h.pinyin, h.initial || h.final AS syllable, h.initial, h.final, h.tone,
       h.traditional, h.strokes, h.radical, h.explanation, h.more, h.source_pinyin, h.explanation AS meaning
FROM hanzi h
JOIN dictionary d ON d.id = h.dictionary_id;

DROP VIEW words;
CREATE VIEW words AS
SELECT d.name AS dict, t.word, length(t.word) AS length, t.pinyin, t.abbreviation, t.head, t.tail, t.explanation,
       t.explanation AS meaning
FROM term t
JOIN dictionary d ON d.id = t.dictionary_id;
