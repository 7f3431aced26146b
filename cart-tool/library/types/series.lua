---@meta _
-- luacheck: ignore 11 12 212 241
-- Versions, level codes and the practice deck.

--- A list has its most important part first.
---@alias everett.Score boolean|number|everett.Score[]
---@alias everett.Choice string|number|boolean

---@class everett.Version
---@field levels everett.Enumeration never change it once players have codes: add a version
---@field play fun(level: any, ...: any): everett.Score? runs as process 1 of a new world
---@field params? table<string, everett.Choice[]> the choices for each name; the first is the default
---@field generate? fun(params: table): any makes a level, using `math.random`
---@field name? string what menus call it
---@field grade? fun(score: any): number how well a play went, from 0 to 1
---@field describe? fun(score: any): string a score in the game's own words, for the result page
---@field preview? fun(level: any, x: number, y: number, width: number, height: number) draws a level in the menu

---@class everett.VersionInfo
---@field name string
---@field levels everett.Enumeration
---@field params { name: string, choices: everett.Choice[] }[]

---@class everett.Card
---@field code string its level
---@field due integer the plays until it is due; 0 or fewer if it is
---@field gap integer
---@field plays integer
---@field grade number the last play's
---@field score boolean|number the first part of the last play's

--- A game's versions, whose levels have codes, scores and a menu.
---@class everett.series
series = {}

-- Section: series

--- Declares the versions, oldest first. Call it once, in the cart's first frame, after all that `play` needs is set up:
--- tools take the cart over here.
---@param versions everett.Version[]
function series.declare(versions) end

--- Runs the level menu. With `back = true`, the player can leave it; otherwise it never returns. `caption = false`
--- keeps the code out of the screen's corner during play.
---@param options? { back?: boolean, caption?: boolean }
function series.menu(options) end

--- Makes a new level.
---@param params? table<string, everett.Choice>
---@param version? integer the latest by default
---@return string code
function series.generate(params, version) end

--- Plays a level. Any more arguments go on to its `play`, such as a campaign's total to show; the menu and tools pass
--- none.
---@param code string
---@param ... any
---@return any score nil if it was given up
function series.play(code, ...) end

--- Ends this process, and this world after the frame, with no score. Call it in the level's own world: after a pause
--- menu has returned, not inside it.
function series.give_up() end

--- The code of the level that is being played.
---@return string code nil only outside a level
---@nodiscard
function series.current() end

--- Names the level that a web page's address should link to, until it is called with nothing. The level menu does so
--- for the levels that it plays. Call it only for a level that stands alone, since a reload starts in that level.
---@param code? string
function series.link(code) end

--- A code as the console writes it, or nil and what is wrong. The other calls raise that as an error.
---@param text string
---@return string? code
---@return string? problem
---@nodiscard
function series.check(text) end

--- What a code names.
---@param code string
---@return any level
---@return integer version
---@return everett.Exact number
function series.decode(code) end

--- A level's code.
---@param level any
---@param version? integer the latest by default
---@return string code
function series.encode(level, version) end

--- The code of the level with a number.
---@param number everett.Exact
---@param version? integer the latest by default
---@return string code
function series.code(number, version) end

--- For each version, oldest first, its `name`, `levels` and `params`, a list of `{ name =, choices = }`.
---@return everett.VersionInfo[]
---@nodiscard
function series.versions() end

--- The codes that cart.toml features.
---@return string[]
---@nodiscard
function series.featured() end

--- Files a play in the practice deck.
---@param code string
---@param score everett.Score
---@return everett.Card
function series.record(code, score) end

--- The deck's cards, the one to play next first.
---@return everett.Card[]
---@nodiscard
function series.deck() end
