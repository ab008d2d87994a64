-- Rows from before `refereeBy` would all count as checked by the owner's tests. This marks those that a
-- manager's command or a market's judge decided. The log only grows, so each gets a correction.
--
-- Postgres cannot read JSON that holds \u0000 or half a surrogate pair, and ours may. So every \u is hidden as
-- \/u, and every \/ as \//, while it is read. Rows are edited as text, which keeps the rest of them exact.
WITH authors AS (
  SELECT id, 'agent' AS author
  FROM assignments WHERE reports_to IS NOT NULL AND parent_id IS NULL AND referee IS NOT NULL
  UNION ALL
  SELECT id, 'judge'
  FROM assignments, CAST(replace(brief, '\u', '\/u') AS json) AS readable
  WHERE readable ->> 'judge' IS NOT NULL AND readable ->> 'referee' IS NULL
    AND readable -> 'shape' ->> 'pattern' = 'market'
), latest AS (
  SELECT DISTINCT ON (entry ->> 0) entry, author
  FROM payoff_writes
  CROSS JOIN json_array_elements(replace(replace(entries, '\/', '\//'), '\u', '\/u')::json)
    WITH ORDINALITY AS listed (entry, place)
  JOIN authors ON authors.id = split_part(entry ->> 0, '/', 1)
  ORDER BY entry ->> 0, position DESC, place DESC
), corrected AS (
  INSERT INTO payoff_writes (entries)
  SELECT '[' || left(replace(replace(entry::text, '\/u', '\u'), '\//', '\/'), -2) || ',"refereeBy":"' || author || '"}]]'
  FROM latest
  WHERE entry -> 1 ->> 'refereeBy' IS NULL
)
-- A later verdict or revert writes the run's row again from this copy, which ends with the row.
UPDATE runs SET attempt = left(attempt, -2) || ',"refereeBy":"' || author || '"}}'
FROM authors
WHERE authors.id = split_part(replace(attempt, '\u', '\/u')::json ->> 'key', '/', 1)
  AND replace(attempt, '\u', '\/u')::json -> 'row' ->> 'refereeBy' IS NULL;
