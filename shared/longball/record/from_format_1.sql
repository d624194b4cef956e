-- Runs after schema.sql, with the old table of results renamed to latest_results.

INSERT INTO results (game_id, event_id, from_history, event)
SELECT game_id, event_id(event), observed_at < '1872', event FROM latest_results;

INSERT INTO history
SELECT game_id, id, iif(in_history, NULL, 'add')
FROM results JOIN latest_results USING (game_id) LEFT JOIN games USING (game_id)
WHERE NOT from_history AND simulated IS NOT TRUE;

DROP TABLE latest_results;

-- A game that is void only because its result had the wrong year is left open to a correction.
INSERT INTO chosen_boards
SELECT game_id, revision, published_at FROM games
WHERE state = 'graded' OR (void_because = 'made_late' AND substr(date, 1, 4) IN (
    SELECT substr(published_at, 1, 4) FROM revisions WHERE revisions.game_id = games.game_id
));

ALTER TABLE games ADD COLUMN corrected INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN checksum INTEGER;
ALTER TABLE ratings ADD COLUMN checksum INTEGER;
