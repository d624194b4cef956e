-- For each game, store its new facts, its document and the update together, unless the writer's
-- copy of the game is out of date. Then answer with what the writer has missed. If the writer's
-- ratings are out of date, store nothing and answer nil.
local stamp, updates, last_news, steady_clock, dates,
  -- These five are the beginnings of names, which a game's id or a date completes.
  head_of, facts_of, document_of, revisions_of, games_on = unpack(KEYS)
local known_stamp, new_token, max_revisions = unpack(ARGV, 1, 3)
local first_game, arguments_a_game = 4, 9

if (redis.call('GET', stamp) or 'none') ~= known_stamp then return nil end

-- The later of the two clocks, so that a wall clock which has jumped back ages nothing.
local now = redis.call('TIME')
local now_ms = string.format('%.0f', math.max(
  now[1] * 1000 + math.floor(now[2] / 1000), tonumber(redis.call('GET', steady_clock) or 0)))

local run_id
local function lineage_of(born)
  -- Facts are only ever appended, unless they aged out or a restart rolled them back.
  run_id = run_id or string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
  return run_id .. born
end

local function commit(game_id, token, lineage, known_facts, date, old_date, body, update, new_facts)
  local head, facts, document = head_of .. game_id, facts_of .. game_id, document_of .. game_id
  local stored_token, born = unpack(redis.call('HMGET', head, 'token', 'born'))
  if (stored_token or '') ~= token then
    local current = born and lineage_of(born) or ''
    local from = born and current == lineage and tonumber(known_facts) or 0
    return {'moved', stored_token or '', current, from, redis.call('LRANGE', facts, from, -1),
      redis.call('GET', document) or ''}
  end
  if new_facts == '' and body == '' then return {'same'} end

  for fact in string.gmatch(new_facts, '[^\n]+') do redis.call('RPUSH', facts, fact) end
  redis.call('HSET', head, 'token', new_token, 'born', born or new_token)
  redis.call('ZADD', last_news, now_ms, game_id)

  if body ~= '' then
    local revisions = revisions_of .. game_id
    redis.call('SET', document, body)
    redis.call('RPUSH', revisions, redis.call('XADD', updates, '*', 'update', update))
    redis.call('PUBLISH', updates, update)
    redis.call('LTRIM', revisions, -max_revisions, -1)
  end

  if date ~= '' then
    if old_date ~= date then
      redis.call('SREM', games_on .. old_date, game_id)
      if redis.call('EXISTS', games_on .. old_date) == 0 then redis.call('ZREM', dates, old_date) end
    end
    redis.call('SADD', games_on .. date, game_id)
    redis.call('ZADD', dates, now_ms, date)
  end
  return {'stored'}
end

local answers = {}
for at = first_game, #ARGV, arguments_a_game do
  answers[#answers + 1] = commit(unpack(ARGV, at, at + arguments_a_game - 1))
end
return answers
