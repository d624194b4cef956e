// A day's board in the page, and how the stream's updates change it.

export const rowKey = (row) => `${row.game_id} ${row.side} ${row.batter_id}`;

export function fromSnapshot({ date, games, hitters }) {
  return {
    date,
    games: new Map(games.map((game) => [game.game_id, game])),
    results: new Map(games.map((game) => [game.game_id, game.result])),
    rows: new Map(hitters.map((row) => [rowKey(row), row])),
  };
}

/** False if the update builds on one that this board never had, so that it needs a snapshot. */
export function applyUpdate(board, update) {
  const { game_id, revision } = update;
  const had = board.games.get(game_id)?.revision ?? 0;
  if (revision <= had) return true;
  if (update.date !== board.date) {
    if (board.games.delete(game_id)) {
      for (const [key, row] of board.rows) if (row.game_id === game_id) board.rows.delete(key);
    }
    return true;
  }
  if (revision > had + 1) return false;
  board.games.set(game_id, { ...update.game, result: board.results.get(game_id) });
  for (const row of update.hitters) board.rows.set(rowKey(row), row);
  for (const gone of update.removed) board.rows.delete(rowKey({ game_id, ...gone }));
  return true;
}

/** A result comes from another service than its game's board, and so may come before it. */
export function applyResult(board, { game_id, result }) {
  board.results.set(game_id, result);
  if (board.games.has(game_id)) board.games.set(game_id, { ...board.games.get(game_id), result });
}

export function gamesInOrder(board) {
  return [...board.games.values()].sort(
    (a, b) => a.starts_at.localeCompare(b.starts_at) || a.game_id.localeCompare(b.game_id),
  );
}
