-- Times are UTC in ISO 8601, which sorts as text. Boards and results are zlib-compressed JSON.

CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- starts again from 1 if Redis loses the game
    published_at TEXT NOT NULL,
    board BLOB NOT NULL,
    UNIQUE (game_id, revision, published_at)
);
CREATE INDEX revisions_in_order ON revisions (game_id);

CREATE TABLE results (
    game_id TEXT PRIMARY KEY,
    observed_at TEXT NOT NULL,
    in_history INTEGER NOT NULL,
    event BLOB NOT NULL
);
CREATE INDEX results_to_add ON results (game_id) WHERE NOT in_history;

-- The next three tables follow from the two above.
CREATE TABLE games (
    settlement INTEGER PRIMARY KEY AUTOINCREMENT,  -- rises each time that a game is graded afresh
    game_id TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    state TEXT NOT NULL,
    void_because TEXT,
    revision INTEGER,
    published_at TEXT
);

CREATE TABLE forecasts (
    game_id TEXT NOT NULL,
    side TEXT NOT NULL,
    batter_id INTEGER NOT NULL,
    name TEXT,
    team TEXT,
    slot INTEGER,
    lineup_status TEXT NOT NULL,
    probability_if_starts REAL NOT NULL,
    formula_probability_if_starts REAL NOT NULL,
    homered INTEGER,
    PRIMARY KEY (game_id, side, batter_id)
) WITHOUT ROWID;

CREATE TABLE start_chances (
    game_id TEXT NOT NULL,
    side TEXT NOT NULL,
    batter_id INTEGER NOT NULL,
    chance REAL NOT NULL,
    formula_chance REAL NOT NULL,
    started INTEGER NOT NULL,
    PRIMARY KEY (game_id, side, batter_id)
) WITHOUT ROWID;

CREATE TABLE ratings (
    published_at TEXT NOT NULL,
    through TEXT NOT NULL,
    xwoba_map BLOB NOT NULL,
    ratings BLOB NOT NULL,
    PRIMARY KEY (published_at, through)
);

-- How far the stream of updates has been read.
CREATE TABLE bookmark (only INTEGER PRIMARY KEY CHECK (only = 1), epoch TEXT, position TEXT);
