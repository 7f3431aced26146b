-- A process for each thing, which shows it. The rules move a thing a whole cell at once, and its actor walks after it.
-- Every actor draws with `z = y`, so the lower ones are in front.

local ease = require("ease")
local Layout = require("layout")
local style = require("style")

local SPEED, LUNGE_FRAMES, LUNGE_PIXELS, HURT_FRAMES = 3, 8, 9, 12
local THREAT_FRAME, FROZEN = 5, 0x2060A0

---@class Actor
---@field thing Thing
---@field x number
---@field y number
---@field facing integer 1 for right, and -1 for left
---@field walking integer frames that are left of the walking animation
---@field lunging integer
---@field hurting integer
---@field toward Place the way of the last lunge

--- Draws a sprite that stands where an actor does.
---@param actor Actor
---@param spr any
---@param lift number?
---@param flash integer?
local function stand(actor, spr, lift, flash)
  local lunge = LUNGE_PIXELS * math.sin(math.pi * actor.lunging / LUNGE_FRAMES)
  local x, y = actor.x + lunge * actor.toward.column, actor.y + lunge * actor.toward.row
  local _, height = gfx.size(spr)
  gfx.draw({ spr = "shadow", x = x, y = y + 6, sx = height > 32 and 2 or height < 32 and 0.6 or 1 })
  gfx.draw({
    spr = spr,
    x = x,
    y = y + 10 - height // 2 - (lift or 0),
    z = actor.y,
    sx = actor.facing,
    flash = ease.mix(flash or 0, 0xFFFFFF, actor.hurting / HURT_FRAMES),
    layer = style.THING_LAYER,
  })
end

---@return number
local function bob()
  return 6 + 2 * math.sin(os.frame() / 12)
end

---@type table<string, fun(actor: Actor, board: Board)>
local LOOKS = {}

function LOOKS.hero(actor)
  local tag = actor.lunging > 0 and "attack" or actor.walking > 0 and "walk" or "rest"
  stand(actor, gfx.animate("hero", tag))
  style.glow(actor.x + 9 * actor.facing, actor.y + 1, 26, 0x48300C, style.GLOW_LAYER)
end

function LOOKS.foe(actor, board)
  local foe = actor.thing
  if not (board:sees(foe) or foe.aim) then
    return
  end
  local offset = board.run.hero.column - foe.column
  if foe.is_awake and offset ~= 0 then
    actor.facing = offset > 0 and 1 or -1
  end
  local time = foe.is_frozen and 0 or os.clock() + foe.row / 7
  local spr = foe.aim and gfx.sprite(foe.kind, THREAT_FRAME) or gfx.animate(foe.kind, "rest", time)
  stand(actor, spr, foe.aim and os.frame() // 4 % 2 or 0, foe.is_frozen and FROZEN or nil)
  if foe.is_awake then
    local left, options = actor.x - 2 * foe.most_hearts, { layer = style.GLOW_LAYER }
    gfx.rect(left - 1, actor.y + 8, 4 * foe.most_hearts + 1, 4, style.INK, options)
    for heart = 1, foe.hearts do
      gfx.rect(left + 4 * (heart - 1), actor.y + 9, 3, 2, 0xFF8878, options)
    end
  end
end

function LOOKS.pot(actor)
  stand(actor, "pot")
end

function LOOKS.chest(actor)
  stand(actor, gfx.sprite("chest", actor.thing.is_open and 2 or 1))
end

function LOOKS.hatch(actor)
  gfx.draw(gfx.sprite("hatch", actor.thing.is_open and 2 or 1), actor.x, actor.y - 4)
end

function LOOKS.brazier(actor)
  stand(actor, "brazier")
  if actor.thing.is_open then
    gfx.draw({ spr = gfx.animate("flame"), x = actor.x, y = actor.y - 15, z = actor.y, layer = style.THING_LAYER })
    style.glow(actor.x, actor.y - 12, 44, 0x703410, style.GLOW_LAYER)
  end
end

function LOOKS.moth(actor)
  stand(actor, gfx.animate("moth"), 4)
  style.glow(actor.x, actor.y - 10, 30, 0x104038, style.GLOW_LAYER)
end

function LOOKS.coin(actor)
  stand(actor, gfx.animate("coin"), 4)
end

function LOOKS.key(actor)
  stand(actor, "icon/key", bob())
  style.glow(actor.x, actor.y - 5, 24, 0x806018, style.GLOW_LAYER)
end

function LOOKS.oil(actor)
  stand(actor, "icon/oil", 3)
end

function LOOKS.flame(actor)
  stand(actor, gfx.animate("blaze"), bob())
  style.glow(actor.x, actor.y - 10, 70, 0xA06820, style.GLOW_LAYER)
end

---@param actor Actor
local function take_cues(actor)
  actor.lunging, actor.hurting = math.max(0, actor.lunging - 1), math.max(0, actor.hurting - 1)
  for _, cue in ipairs(os.read("cue")) do
    local thing, name, target = table.unpack(cue)
    if thing == actor.thing and name == "hurt" then
      actor.hurting = HURT_FRAMES
    elseif thing == actor.thing then
      actor.lunging = LUNGE_FRAMES
      actor.toward = {
        column = ease.clamp(target.column - thing.column, -1, 1),
        row = ease.clamp(target.row - thing.row, -1, 1),
      }
      actor.facing = actor.toward.column ~= 0 and actor.toward.column or actor.facing
    end
  end
end

---@param actor Actor
local function walk(actor)
  local x, y = style.center(actor.thing)
  local distance = math.abs(x - actor.x) + math.abs(y - actor.y)
  local speed = distance > style.TILE and 2 * SPEED or SPEED
  actor.walking = distance > 0 and 3 or math.max(0, actor.walking - 1)
  if x ~= actor.x then
    actor.facing = x > actor.x and 1 or -1
  end
  actor.x, actor.y = ease.approach(actor.x, x, speed), ease.approach(actor.y, y, speed)
end

--- The process of one thing. The hero's also leads the camera.
---@param board Board
---@param camera table
---@param thing Thing
local function show(board, camera, thing)
  os.name(thing.kind)
  local look = LOOKS[thing.kind] or LOOKS.foe
  local actor = { thing = thing, facing = 1, walking = 0, lunging = 0, hurting = 0, toward = Layout.STEPS[1] }
  actor.x, actor.y = style.center(thing)
  while not thing.is_gone do
    if thing.hearts then
      take_cues(actor)
      walk(actor)
    end
    if thing == board.run.hero then
      camera:follow(actor.x, actor.y)
    end
    if board:has_seen(thing) and camera:sees(actor.x, actor.y, 2 * style.TILE) then
      look(actor, board)
    end
    os.wait(1)
  end
end

--- The process that starts an actor for each thing as it appears.
---@param board Board
---@param camera table
return function(board, camera)
  os.thread(show, board, camera, board.run.hero)
  local things, started = assert(board.run.things), 0
  while true do
    for place = started + 1, #things do
      os.thread(show, board, camera, things[place])
    end
    started = #things
    os.wait(1)
  end
end
