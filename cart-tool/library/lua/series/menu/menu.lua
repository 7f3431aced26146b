-- The level menu. It is a world of its own, and each page is a function that returns when the player goes back.

local import, natives, _ENV = ...
local deck, scores, versions = import("deck"), import("scores"), import("versions")
local keyboard, look, screens = import("keyboard"), import("look"), import("screens")

local CHOOSE_OR_BACK <const> = { "a", "Choose", "b", "Back" }
local PLAY_OR_BACK <const> = { "a", "Play", "b", "Back" }
--- A player who is still hammering a button as the level ends must not skip the score.
local RESULT_PAUSE <const> = 30

local menu = {}

local captioned = true

---@param text any
---@return string
local function capitalized(text) return (string.gsub(string.gsub(tostring(text), "_", " "), "^%l", string.upper)) end

---@param count integer
---@return string
local function count_levels(count) return count .. (count == 1 and " level" or " levels") end

---@param card Card
---@return integer
local function color_of(card) return card.grade < 0.5 and look.RED or look.GREEN end

---@param code string
---@return string
local function version_name(code) return versions.locate(code).version.name end

--- Shows a score, and returns whether the player wants to play that level again.
---@param code string
---@param score Score
---@param card Card
---@param problem string? why the card was not saved
---@return boolean
local function result_page(code, score, card, problem)
  local headline, detail = scores.report(score, versions.locate(code).version)
  local note = "You can find this level again under Practice."
  if problem then note = "There was no room to keep this level under Practice." end
  local rows = {
    { label = "Continue", press = function() return "continue" end },
    { label = "Play it again", press = function() return "again" end },
  }
  local function draw()
    look.card(code, "Send this code to a friend")
    return look.score(headline, detail, note, color_of(card))
  end
  local page = { heading = "Result", hints = CHOOSE_OR_BACK, draw = draw, deaf_for = RESULT_PAUSE }
  function page.rows() return rows end
  return screens.list(page) == "again"
end

--- Plays a level, files its score in the deck and shows it, until the player has had enough.
---@param code string
local function play(code)
  local address = versions.locate(code)
  natives.set_link(address.code)
  repeat
    local score = versions.play(address, captioned)
  until score == nil or not result_page(code, score, deck.record(address, score))
  natives.set_link(nil)
end

---@return fun() page which keeps its choices from one visit to the next
local function new_generator_page()
  local all = versions.all()
  local version, chosen, code = all[#all], {}, ""

  --- The position of the choice for a parameter. Versions that have the same choice share it.
  local function position(param)
    for i, choice in ipairs(param.choices) do
      if choice == chosen[param.name] then return i end
    end
    return 1
  end

  local function shuffle()
    local params = {}
    for _, param in ipairs(version.params) do params[param.name] = param.choices[position(param)] end
    code = assert(versions.generate(version, params))
  end

  local function start()
    play(code)
    shuffle()
  end

  local function setting(label, value, turn)
    return { label = label, value = value, press = start, turn = function(by) shuffle(turn(by)) end }
  end

  local function rows()
    local list = { { label = "Play this level", press = start }, { label = "Make another", press = shuffle } }
    for _, param in ipairs(version.params) do
      list[#list + 1] = setting(capitalized(param.name), capitalized(param.choices[position(param)]), function(by)
        chosen[param.name] = param.choices[(position(param) - 1 + by) % #param.choices + 1]
      end)
    end
    if #all > 1 then
      -- Above the parameters, whose number changes with it.
      table.insert(list, 3, setting("Version", version.name, function(by)
        version = all[(version.number - 1 + by) % #all + 1]
      end))
    end
    return list
  end

  return function()
    shuffle()
    local hints = { "a", "Choose", "x", "Another", "b", "Back" }
    local function draw() look.card(code, version.name) end
    screens.list { heading = "New level", hints = hints, rows = rows, draw = draw, shuffle = shuffle }
  end
end

---@param code string
---@param card Card?
---@return Row
local function level_row(code, card)
  local row = { label = code, note = version_name(code), press = function() play(code) end }
  if card then row.value, row.color = scores.text(card.score), color_of(card) end
  return row
end

---@param row Row
local function draw_level(row) look.card(row.label, row.note) end

---@param codes string[]
local function featured_page(codes)
  local function rows()
    local cards, list = {}, {}
    for _, card in ipairs(deck.cards()) do cards[card.code] = card end
    for i, code in ipairs(codes) do list[i] = level_row(code, cards[code]) end
    return list
  end
  screens.list { heading = "Featured", hints = PLAY_OR_BACK, rows = rows, draw = draw_level }
end

local function practice_page()
  local page = { heading = "Practice", hints = PLAY_OR_BACK, draw = draw_level }
  function page.rows()
    local list = {}
    for i, card in ipairs(deck.cards()) do
      list[i] = level_row(card.code, card)
      local played = "Played " .. (card.plays == 1 and "once" or card.plays .. " times")
      list[i].note = card.due > 0 and played or played .. ". Try again!"
    end
    page.cursor = 1
    return list
  end
  screens.list(page)
end

---@param options table
---@param featured string[]
local function front_page(options, featured)
  local generator_page = new_generator_page()

  local function rows()
    local cards, due = deck.cards(), 0
    for _, card in ipairs(cards) do due = due + (card.due <= 0 and 1 or 0) end
    local list = {
      { label = "New level", press = generator_page,
        note = "Choose what you like, and the game makes a level to match." },
      { label = "Enter a code", press = function() keyboard(play) end,
        note = "Every level has a code. Type one to play it." },
      { label = "Practice", note = "Levels that you play come back here, sooner if they went badly." },
    }
    if cards[1] then
      local value = due > 0 and due .. " to try again" or count_levels(#cards)
      list[3] = { label = "Practice", value = value, color = due > 0 and look.GOLD or nil,
        press = practice_page, code = cards[1].code, note = "Next to practise" }
    end
    if featured[1] then
      table.insert(list, 2, { label = "Featured", value = count_levels(#featured),
        press = function() featured_page(featured) end, code = featured[1], note = "Picked by the maker" })
    end
    return list
  end

  screens.list {
    heading = "Levels",
    hints = options.back and CHOOSE_OR_BACK or { "a", "Choose" },
    rows = rows,
    draw = function(row) look.card(row.code, row.note) end,
    is_root = not options.back,
  }
end

--- `series.menu`.
---@param options table
---@param featured string[]
function menu.open(options, featured)
  captioned = options.caption ~= false
  os.run(front_page, options, featured)
end

--- Plays the level that a cart was built to start in.
---@param code string
function menu.start_in(code) os.run(play, code) end

return menu
