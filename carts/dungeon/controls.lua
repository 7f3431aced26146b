-- Turns the pad and the mouse into commands.

local hud = require("hud")
local Layout = require("layout")
local path = require("path")
local style = require("style")

--- The frames for which a direction is held before it repeats. Near a foe it takes longer, so a slip costs no turn.
local REPEAT_FRAMES, WARY_FRAMES = 11, 24
local POINTER_FRAMES = 120
local DIRECTIONS = { "up", "right", "down", "left" } -- as in Layout.STEPS
local BUTTONS = { a = "bag", b = "wait", x = "map", y = "potion", start = "pause" }

---@alias Command Place|"bag"|"wait"|"map"|"potion"|"pause" a step, or the name of a button

---@class Controls
---@field board Board
---@field waiting Command|"travel"|nil what was pressed while the last turn was being shown
---@field held integer the frames since a direction went down, which a bump or a foe sets back
---@field goal Place? the cell that was clicked
---@field mouse table as it was in the last frame
---@field pointing integer the frames for which the cell under the mouse is still marked
local Controls = {}
Controls.__index = Controls

---@param board Board
---@return Controls
function Controls.new(board)
  return setmetatable({ board = board, held = 0, mouse = os.read1("mouse"), pointing = 0 }, Controls)
end

---@param place Place
---@param color integer
local function mark(place, color)
  local x, y = style.center(place)
  gfx.draw({ spr = "frame", x = x, y = y, tint = color, alpha = 0.7, layer = style.GLOW_LAYER })
end

--- The first step toward the goal, over ground that has been seen. It stops at the goal or after bumping into it.
---@return Place?
function Controls:travel()
  local board, goal, hero = self.board, assert(self.goal), self.board.run.hero
  local obstacles = board:obstacles()
  obstacles[Layout.index(goal.column, goal.row)] = nil
  local function is_blocked(column, row)
    local index = Layout.index(column, row)
    return obstacles[index] ~= nil or not (board.run.seen[index] and board.layout:is_ground(column, row))
  end
  local steps = assert(path.find(is_blocked, hero.column, hero.row, goal.column, goal.row, { nearest = true }))
  if #steps <= 1 then
    self.goal = nil
  end
  return steps[1] and { column = steps[1].column - hero.column, row = steps[1].row - hero.row }
end

function Controls:point()
  local mouse, last = os.read1("mouse"), self.mouse
  self.mouse, self.pointing = mouse, (mouse.x ~= last.x or mouse.y ~= last.y) and POINTER_FRAMES or self.pointing - 1
  local x, y = gfx.unproject(style.GROUND_LAYER, mouse.x, mouse.y)
  local cell = { column = math.floor(x / style.TILE), row = math.floor(y / style.TILE) }
  local command = hud.command_at(mouse.x, mouse.y)
  if mouse.pressed.left then
    self.waiting = command or Layout.distance(cell, self.board.run.hero) == 0 and "wait" or "travel"
    self.goal = self.waiting == "travel" and cell or nil
  end
  if self.goal then
    mark(self.goal, style.GOLD)
  elseif self.pointing > 0 and not command then
    mark(cell, style.WHITE)
  end
end

--- Notes this frame's presses. Call it once in every frame.
function Controls:listen()
  local pressed = os.read1("controller").pressed
  self.held = self.held + 1
  for place, direction in ipairs(DIRECTIONS) do
    if pressed[direction] then
      self.waiting, self.held, self.goal = Layout.STEPS[place], 0, nil
    end
  end
  for button, command in pairs(BUTTONS) do
    if pressed[button] then
      self.waiting, self.goal = command, nil
    end
  end
  self:point()
end

--- Takes the next command, if there is one.
---@return Command?
function Controls:take()
  local command, is_wary = self.waiting, false
  self.waiting = nil
  for _, foe in ipairs(self.board:foes()) do
    is_wary = is_wary or foe.is_awake == true
  end
  -- Near a foe, a click is good for one step only.
  if command == "travel" or self.goal and not is_wary then
    return self:travel()
  end
  self.goal = nil
  if command or self.held < (is_wary and WARY_FRAMES or REPEAT_FRAMES) then
    return command --[[@as Command?]]
  end
  -- Of two directions that are held, the one that is open wins, so the hero slides along a wall into a passage.
  local pad, hero = os.read1("controller"), self.board.run.hero
  for place, step in ipairs(Layout.STEPS) do
    if pad[DIRECTIONS[place]] and self.board.layout:is_ground(hero.column + step.column, hero.row + step.row) then
      local is_bump = self.board:obstacles()[Layout.index(hero.column + step.column, hero.row + step.row)]
      self.held = is_bump and REPEAT_FRAMES - WARY_FRAMES or is_wary and 0 or self.held
      return step
    end
  end
end

return Controls
