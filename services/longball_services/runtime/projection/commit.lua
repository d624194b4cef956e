-- Store one game's new facts, its document and the update together, unless the writer's copy
-- of the game or of the ratings is out of date. Then answer with what the writer has missed.
local head, facts, document, revisions, stamp, updates, dates, old_date, new_date = unpack(KEYS)
local token, lineage, known_facts, known_stamp, new_token, retention_ms, max_updates,
  max_revisions, game_id, date, old_date_name, body, update = unpack(ARGV, 1, 13)

if (redis.call('GET', stamp) or 'none') ~= known_stamp then return {'ratings'} end

local stored = redis.call('HMGET', head, 'token', 'born')
if (stored[1] or '') ~= token then
  -- Facts are only ever appended, unless they expired or a restart rolled them back.
  local run = string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
  local current = stored[2] and run .. stored[2] or ''
  local from = current ~= '' and current == lineage and tonumber(known_facts) or 0
  return {'moved', stored[1] or '', current, from, redis.call('LRANGE', facts, from, -1),
    redis.call('GET', document) or ''}
end
if #ARGV == 13 and body == '' then return {'same'} end

local now = redis.call('TIME')
local now_ms = now[1] * 1000 + math.floor(now[2] / 1000)
local oldest_ms = string.format('%.0f', now_ms - retention_ms)

for index = 14, #ARGV do redis.call('RPUSH', facts, ARGV[index]) end
redis.call('HSET', head, 'token', new_token)
redis.call('HSETNX', head, 'born', new_token)

if body ~= '' then
  redis.call('SET', document, body)
  local position = redis.call('XADD', updates, 'MAXLEN', '~', max_updates, '*', 'update', update)
  redis.call('PUBLISH', updates, update)
  redis.call('XTRIM', updates, 'MINID', '~', oldest_ms)
  redis.call('RPUSH', revisions, position)
  redis.call('LTRIM', revisions, -max_revisions, -1)
end

if date ~= '' then
  if old_date ~= new_date then
    redis.call('SREM', old_date, game_id)
    if redis.call('EXISTS', old_date) == 0 then redis.call('ZREM', dates, old_date_name) end
  end
  redis.call('SADD', new_date, game_id)
  redis.call('PEXPIRE', new_date, retention_ms)
  redis.call('ZADD', dates, string.format('%.0f', now_ms), date)
  redis.call('ZREMRANGEBYSCORE', dates, '-inf', oldest_ms)
end

local expires_at_ms = string.format('%.0f', now_ms + retention_ms)
for _, key in ipairs({head, facts, document, revisions}) do
  redis.call('PEXPIREAT', key, expires_at_ms)
end
return {'stored'}
