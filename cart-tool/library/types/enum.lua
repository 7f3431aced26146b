---@meta _
-- luacheck: ignore 11 12 212 241
-- Enumerations.

--- An integer beyond 64 bits. It mixes with integers in arithmetic and comparisons, and works with `..` and `tostring`.
---@class everett.Big
---@operator add(everett.Exact): everett.Exact
---@operator sub(everett.Exact): everett.Exact
---@operator mul(everett.Exact): everett.Exact
---@operator idiv(everett.Exact): everett.Exact
---@operator mod(everett.Exact): everett.Exact
---@operator concat(string): string

--- A whole number of any size: an integer if it fits one.
---@alias everett.Exact integer|everett.Big

--- Pairs some values with the naturals below its count.
---@class everett.Enumeration
local e = {}

-- Section: enumerations

--- How many values there are, or nil if they are infinite.
---@return everett.Exact?
---@nodiscard
function e:count() end

--- The value with an index.
---@param n everett.Exact from 0
---@return any
---@nodiscard
function e:at(n) end

--- A value's index. For one that is not here, an error that says which part is wrong.
---@param value any
---@return everett.Exact
function e:index(value) end

--- Whether a value has an index.
---@param value any
---@return boolean
---@nodiscard
function e:contains(value) end

--- A value, each as likely, by this world's `math.random`.
---@param bound? everett.Exact keeps the index below it; an infinite enumeration needs one
---@return any
function e:random(bound) end

--- Builds enumerations, in which every value has one number and every number is a value.
---@class everett.enum
enum = {}

-- Section: combinators

--- 0, 1, 2...
---@type everett.Enumeration
enum.nat = e

--- 0, 1, -1, 2, -2...
---@type everett.Enumeration
enum.int = e

--- 0 to `n - 1`.
---@param n everett.Exact
---@return everett.Enumeration
function enum.below(n) end

--- `a` to `b`.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Enumeration
function enum.range(a, b) end

--- The list's items, no two alike. Tables are matched by contents; `at` gives a fresh copy of one.
---@param list any[]
---@return everett.Enumeration
function enum.of(list) end

--- Lists with one value of each argument.
---@param ... everett.Enumeration
---@return everett.Enumeration
function enum.tuple(...) end

--- Lists of `k` values.
---@param items everett.Enumeration
---@param k integer
---@return everett.Enumeration
function enum.array(items, k) end

--- Tables with a value for each name, and nothing else.
---@param fields table<string, everett.Enumeration>
---@return everett.Enumeration
function enum.record(fields) end

--- `{ arm, value }`, with arms from 1, which take turns.
---@param ... everett.Enumeration
---@return everett.Enumeration
function enum.either(...) end

--- `{ arm, value }`, one arm after another. Only the last may be infinite.
---@param ... everett.Enumeration
---@return everett.Enumeration
function enum.concat(...) end

--- Lists of any length.
---@param items everett.Enumeration
---@return everett.Enumeration
function enum.list(items) end

--- The orderings of 1 to `n`.
---@param n integer
---@return everett.Enumeration
function enum.permutations(n) end

--- Lists of different values, in their enumeration's order.
---@param items everett.Enumeration
---@return everett.Enumeration
function enum.subsets(items) end

--- `{ head, tail }`, where the tail is a value of `f(head)`. Those are all finite or all infinite.
---@param heads everett.Enumeration
---@param f fun(head: any): everett.Enumeration
---@return everett.Enumeration
function enum.dep(heads, f) end

--- `to(value)` for each value. One on which `from` fails, or that does not come back the same, is outside the result.
---@param values everett.Enumeration
---@param to fun(value: any): any
---@param from fun(mapped: any): any the inverse of `to`
---@return everett.Enumeration
function enum.map(values, to, from) end

--- The values other than these.
---@param values everett.Enumeration
---@param ... any
---@return everett.Enumeration
function enum.except(values, ...) end

--- The values of `f()`, which is called later, for an enumeration that contains itself.
---@param f fun(): everett.Enumeration
---@param count? everett.Exact without one, it is infinite
---@return everett.Enumeration
function enum.delay(f, count) end

-- Section: big numbers

--- The number that a string of decimal digits spells.
---@param digits string
---@return everett.Exact
function enum.big(digits) end

--- The exact sum, which never wraps round.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.add(a, b) end

--- The exact difference, which never wraps round.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.sub(a, b) end

--- The exact product, which never wraps round.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.mul(a, b) end

--- The exact power, which never wraps round.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.pow(a, b) end
