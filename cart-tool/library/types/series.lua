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

--- Declares the game's versions, oldest first. Call it once, in the first frame. Set up everything that `play` needs
--- before it, because a tool or a level link plays its level inside this call.
---@param versions everett.Version[]
function series.declare(versions) end

--- Shows the level menu. It never returns, unless you give `back = true` to let the player leave it. With
--- `caption = false`, the level's code is not shown in a corner of the screen during play.
---@param options? { back?: boolean, caption?: boolean }
function series.menu(options) end

--- Generates a new level from some settings, and returns its code.
---@param params? table<string, everett.Choice>
---@param version? integer the latest by default
---@return string code
function series.generate(params, version) end

--- Plays a level. Any further arguments are passed to its `play`, such as a campaign's total to show. The menu and the
--- tools pass none.
---@param code string
---@param ... any
---@return any score nil if it was given up
function series.play(code, ...) end

--- Ends the level with no score, and does not return. Call it in the level's own world: after a pause menu has
--- returned, and not inside that menu.
function series.give_up() end

--- The code of the level that is being played.
---@return string code nil only outside a level
---@nodiscard
function series.current() end

--- Puts a level's code in the address of the game's web page, for sharing. With no code, it takes it out again. The
--- level menu does this for you.
---@param code? string
function series.link(code) end

--- Checks a code that a player typed, and tidies its spelling. If it is wrong, this returns nil and the reason, where
--- the other calls raise an error.
---@param text string
---@return string? code
---@return string? problem
---@nodiscard
function series.check(text) end

--- Turns a code into its level, with the level's version and number.
---@param code string
---@return any level
---@return integer version
---@return everett.Exact number
function series.decode(code) end

--- Turns a level into its code.
---@param level any
---@param version? integer the latest by default
---@return string code
function series.encode(level, version) end

--- The code of the level that has this number in its version.
---@param number everett.Exact
---@param version? integer the latest by default
---@return string code
function series.code(number, version) end

--- A list of the versions, oldest first. Each has its `name`, `levels` and `params`, which is a list of
--- `{ name =, choices = }`.
---@return everett.VersionInfo[]
---@nodiscard
function series.versions() end

--- The codes that are listed as `featured` in cart.toml.
---@return string[]
---@nodiscard
function series.featured() end

--- Records a level's score in the practice deck, and returns the level's card.
---@param code string
---@param score everett.Score
---@return everett.Card
function series.record(code, score) end

--- The practice deck's cards, starting with the one that is due soonest.
---@return everett.Card[]
---@nodiscard
function series.deck() end
