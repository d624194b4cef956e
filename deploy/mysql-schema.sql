-- The optional tables that Longball reads when LONGBALL_MYSQL_URL is set. It needs only SELECT.
-- What they say outranks MLB and the forecast, field by field. NULL leaves a field to those.

CREATE TABLE IF NOT EXISTS hr_park_factor (
    venue_id     INT PRIMARY KEY COMMENT 'MLB venue id',
    left_factor  DECIMAL(4, 3) COMMENT 'Left-handed batters; 1 is neutral' CHECK (left_factor BETWEEN 0.25 AND 4),
    right_factor DECIMAL(4, 3) CHECK (right_factor BETWEEN 0.25 AND 4)
);

CREATE TABLE IF NOT EXISTS hr_game_context (
    game_pk         INT PRIMARY KEY COMMENT 'MLB gamePk',
    temperature_f   DECIMAL(4, 1) CHECK (temperature_f BETWEEN -20 AND 135),
    humidity_pct    DECIMAL(4, 1) CHECK (humidity_pct BETWEEN 0 AND 100),
    wind_mph        DECIMAL(4, 1) CHECK (wind_mph BETWEEN 0 AND 100),
    wind_direction  ENUM('out_to_left', 'out_to_center', 'out_to_right',
                         'in_from_left', 'in_from_center', 'in_from_right',
                         'left_to_right', 'right_to_left', 'calm', 'varies'),
    wind_from_deg   DECIMAL(4, 1) COMMENT 'A compass bearing, used without wind_direction' CHECK (wind_from_deg BETWEEN 0 AND 360),
    rain_chance_pct DECIMAL(4, 1) CHECK (rain_chance_pct BETWEEN 0 AND 100),
    roof            ENUM('open', 'closed')
);
