-- Times are UTC in ISO 8601, which sorts as text. Boards and results are zlib-compressed JSON.
-- An upgrade runs this too, over the tables that the older format already has.

CREATE TABLE IF NOT EXISTS revisions (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- starts again from 1 if Redis loses the game
    published_at TEXT NOT NULL,
    board BLOB NOT NULL,
    UNIQUE (game_id, revision, published_at)
);
CREATE INDEX IF NOT EXISTS revisions_in_order ON revisions (game_id);

-- Every result in order of arrival, including those that were corrected or taken back.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL,
    event_id TEXT NOT NULL,
    from_history INTEGER NOT NULL,
    received_at TEXT,
    event BLOB NOT NULL,
    UNIQUE (game_id, event_id)
);

CREATE TABLE take_backs (
    game_id TEXT NOT NULL,
    event_id TEXT NOT NULL,
    event BLOB NOT NULL,
    PRIMARY KEY (game_id, event_id)
) WITHOUT ROWID;

-- When each game's first ball in play was published.
CREATE TABLE first_balls (game_id TEXT PRIMARY KEY, date TEXT NOT NULL, published_at TEXT NOT NULL);

-- The board of record that format 1 chose for a game, or null if it found none. That choice stands.
CREATE TABLE chosen_boards (game_id TEXT PRIMARY KEY, revision INTEGER, published_at TEXT);

-- The result that the history should hold for each game, if any.
CREATE TABLE history (
    game_id TEXT PRIMARY KEY,
    result_id INTEGER,
    owed TEXT CHECK (owed IN ('add', 'replace'))
);
CREATE INDEX history_owed ON history (owed) WHERE owed IS NOT NULL;

-- The next three tables follow from those above. Columns for each model's figures and for the
-- outcomes are added to the last two as they are first needed.
CREATE TABLE IF NOT EXISTS games (
    settlement INTEGER PRIMARY KEY AUTOINCREMENT,  -- rises each time that a game is graded afresh
    game_id TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    state TEXT NOT NULL,
    void_because TEXT,
    revision INTEGER,
    published_at TEXT,
    corrected INTEGER NOT NULL DEFAULT FALSE,
    checksum INTEGER  -- of this row and the game's rows in the next two tables
);

CREATE TABLE IF NOT EXISTS forecasts (
    game_id TEXT NOT NULL,
    side TEXT NOT NULL,
    batter_id INTEGER NOT NULL,
    name TEXT,
    team TEXT,
    slot INTEGER,
    lineup_status TEXT NOT NULL,
    PRIMARY KEY (game_id, side, batter_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS start_chances (
    game_id TEXT NOT NULL,
    side TEXT NOT NULL,
    batter_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, side, batter_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS ratings (
    published_at TEXT NOT NULL,
    through TEXT NOT NULL,
    xwoba_map BLOB NOT NULL,
    ratings BLOB NOT NULL,
    checksum INTEGER,
    PRIMARY KEY (published_at, through)
);

-- What the record is known to lack.
CREATE TABLE losses (what TEXT PRIMARY KEY, reported INTEGER NOT NULL DEFAULT FALSE);

-- How far the stream of updates has been read.
CREATE TABLE IF NOT EXISTS bookmark (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    epoch TEXT,
    position TEXT
);

-- Holds a row from when the file is restored until the bus's results have been read again.
CREATE TABLE replay_owed (only INTEGER PRIMARY KEY CHECK (only = 1));
