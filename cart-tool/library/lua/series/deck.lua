-- The practice deck: a card for each level played, which comes back sooner the worse it went.
--
-- Time is counted in plays. A card has a gap, which grows with each good play and falls back after a bad one, and it
-- is due that many plays after its last. Save RAM holds the only copy, as `docs/internals/level-codes.md` specifies.

local import, natives, _ENV = ...
local scores, versions = import("scores"), import("versions")

---@class Card
---@field code string
---@field due integer the plays until it is due; none or fewer if it is
---@field gap integer
---@field plays integer
---@field grade number how the last play went, from 0 to 1
---@field score boolean|number the last score's headline

local CARD <const> = "<s2 i2 I2 I2 B B d"
local BOOLEAN <const>, NUMBER <const> = 0, 1
local GRADES <const> = 254
local PASS <const> = 0.5
local LEAST_PASSING_GAP <const> = 4
local MOST_PLAYS <const> = 30000

local deck = {}

---@return Card[] cards soonest first, with those of levels that this build lacks
local function load_cards()
  local bytes, cards, position = natives.read_deck(), {}, 1
  while position <= #bytes do
    local whole, code, due, gap, plays, grade, kind, score, after = pcall(string.unpack, CARD, bytes, position)
    if not whole then break end
    if kind == BOOLEAN then score = score ~= 0 else score = math.tointeger(score) or score end
    cards[#cards + 1] = { code = code, due = due, gap = gap, plays = plays, grade = grade / GRADES, score = score }
    position = after
  end
  return cards
end

---@param card Card
---@return string
local function pack(card)
  local kind, score = NUMBER, card.score
  if type(score) == "boolean" then kind, score = BOOLEAN, score and 1 or 0 end
  local grade = math.floor(card.grade * GRADES + 0.5)
  return string.pack(CARD, card.code, card.due, card.gap, card.plays, grade, kind, score)
end

--- Saves the cards, less those that do not fit: the ones that are due last need practice least.
---@param cards Card[]
---@param played Card the one that is always kept
---@return string? problem
local function save_cards(cards, played)
  local packed, room = {}, natives.DECK_ROOM - #pack(played)
  if room < 0 then return "this level's code is longer than the whole deck" end
  for _, card in ipairs(cards) do
    local bytes = pack(card)
    local needed = card == played and 0 or #bytes
    if needed <= room then packed[#packed + 1], room = bytes, room - needed end
  end
  return natives.write_deck(table.concat(packed))
end

--- How well a play went, from 0 to 1. A number has no scale of its own, so it is ranked among the deck's.
---@param address Address
---@param score Score
---@param cards Card[]
---@return number
local function grade_of(address, score, cards)
  local headline = scores.headline(score)
  if address.version.grade then
    local grade = address.version.grade(score)
    if type(grade) ~= "number" or grade ~= grade then error("'grade' must return a number from 0 to 1") end
    return math.max(0, math.min(grade, 1))
  elseif type(headline) == "boolean" then
    return headline and 1 or 0
  end
  local beaten, rivals = 0, 0
  for _, card in ipairs(cards) do
    if type(card.score) == "number" and natives.read_code(card.code) == address.version.number then
      beaten, rivals = beaten + (headline > card.score and 1 or headline == card.score and 0.5 or 0), rivals + 1
    end
  end
  return rivals > 0 and beaten / rivals or PASS
end

---@param address Address
---@param score Score
---@return Card
---@return string? problem why the card was not saved
function deck.record(address, score)
  local grade = grade_of(address, score, load_cards())
  -- Loaded again, since `grade` may have blocked.
  local cards, played = {}, { code = address.code, gap = 0, plays = 0 }
  for _, card in ipairs(load_cards()) do
    card.due = math.max(card.due - 1, -MOST_PLAYS)
    if card.code == address.code then played = card else cards[#cards + 1] = card end
  end
  local gap = grade < PASS and 1 + 4 * grade or math.max(played.gap, LEAST_PASSING_GAP) * (1 + 2 * grade)
  played.gap, played.plays = math.min(math.floor(gap), MOST_PLAYS), math.min(played.plays + 1, MOST_PLAYS)
  played.due, played.grade, played.score = played.gap, grade, scores.headline(score)
  cards[#cards + 1] = played
  table.sort(cards, function(a, b) return a.due < b.due end)
  return played, save_cards(cards, played)
end

---@return Card[] cards the one to play next first
function deck.cards()
  local cards = {}
  for _, card in ipairs(load_cards()) do cards[#cards + 1] = versions.locate(card.code) and card end
  return cards
end

return deck
