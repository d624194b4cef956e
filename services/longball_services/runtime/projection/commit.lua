-- Store one game's new facts, its document and the update together, unless the writer's copy
-- of the game or of the ratings is out of date. Then answer with what the writer has missed.
local head, facts, document, revisions, stamp, updates, last_news, steady_clock, dates, old_date,
  new_date = unpack(KEYS)
local token, lineage, known_facts, known_stamp, new_token, max_revisions, game_id, date,
  old_date_name, body, update = unpack(ARGV, 1, 11)
local first_fact = 12

if (redis.call('GET', stamp) or 'none') ~= known_stamp then return {'ratings'} end

local stored = redis.call('HMGET', head, 'token', 'born')
if (stored[1] or '') ~= token then
  -- Facts are only ever appended, unless they aged out or a restart rolled them back.
  local current = stored[2]
    and string.match(redis.call('INFO', 'server'), 'run_id:(%x+)') .. stored[2] or ''
  local from = current ~= '' and current == lineage and tonumber(known_facts) or 0
  return {'moved', stored[1] or '', current, from, redis.call('LRANGE', facts, from, -1),
    redis.call('GET', document) or ''}
end
if #ARGV < first_fact and body == '' then return {'same'} end

for from = first_fact, #ARGV, 1000 do -- Lua unpacks only so many at once
  redis.call('RPUSH', facts, unpack(ARGV, from, math.min(from + 999, #ARGV)))
end
redis.call('HSET', head, 'token', new_token, 'born', stored[2] or new_token)

-- The later of the two clocks, so that a wall clock which has jumped back ages nothing.
local now = redis.call('TIME')
local now_ms = string.format('%.0f', math.max(
  now[1] * 1000 + math.floor(now[2] / 1000), tonumber(redis.call('GET', steady_clock) or 0)))
redis.call('ZADD', last_news, now_ms, game_id)

if body ~= '' then
  redis.call('SET', document, body)
  redis.call('RPUSH', revisions, redis.call('XADD', updates, '*', 'update', update))
  redis.call('PUBLISH', updates, update)
  redis.call('LTRIM', revisions, -max_revisions, -1)
end

if date ~= '' then
  if old_date ~= new_date then
    redis.call('SREM', old_date, game_id)
    if redis.call('EXISTS', old_date) == 0 then redis.call('ZREM', dates, old_date_name) end
  end
  redis.call('SADD', new_date, game_id)
  redis.call('ZADD', dates, now_ms, date)
end
return {'stored'}
