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

--- A numbered list of values, which converts an index from 0 to a value, and back.
---@class everett.Enumeration
local e = {}

-- Section: enumerations

--- Returns how many values there are, or nil if there are infinitely many.
---@return everett.Exact?
---@nodiscard
function e:count() end

--- Returns the value whose index is `n`.
---@param n everett.Exact counts from 0
---@return any
---@nodiscard
function e:at(n) end

--- Returns a value's index. If the value is not in the enumeration, it raises an error that says which part is wrong.
---@param value any
---@return everett.Exact
function e:index(value) end

--- Returns true if a value is in the enumeration.
---@param value any
---@return boolean
---@nodiscard
function e:contains(value) end

--- Returns a random value, using `math.random`. All are equally likely.
---@param bound? everett.Exact picks only from the indices below this. An infinite enumeration needs it
---@return any
function e:random(bound) end

--- Builds enumerations, in which every value has one number and every number is a value.
---@class everett.enum
enum = {}

-- Section: combinators

--- The numbers 0, 1, 2 and so on, without end.
---@type everett.Enumeration
enum.nat = e

--- All the integers, in the order 0, 1, -1, 2, -2 and so on.
---@type everett.Enumeration
enum.int = e

--- The integers from 0 to `n - 1`.
---@param n everett.Exact
---@return everett.Enumeration
function enum.below(n) end

--- The integers from `a` to `b`.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Enumeration
function enum.range(a, b) end

--- The items of a list, which must all be different. Tables are compared by their contents, and `at` returns a copy of
--- a table.
---@param list any[]
---@return everett.Enumeration
function enum.of(list) end

--- All the lists that have one value from each of these enumerations, in order.
---@param ... everett.Enumeration
---@return everett.Enumeration
function enum.tuple(...) end

--- All the lists of exactly `k` values from `items`.
---@param items everett.Enumeration
---@param k integer
---@return everett.Enumeration
function enum.array(items, k) end

--- All the tables that have exactly these fields, where each field's value comes from its own enumeration.
---@param fields table<string, everett.Enumeration>
---@return everett.Enumeration
function enum.record(fields) end

--- The values of several enumerations, which take turns. Each is `{ arm, value }`, where `arm` says which enumeration
--- it came from, counting from 1.
---@param ... everett.Enumeration
---@return everett.Enumeration
function enum.either(...) end

--- Like `either`, but all the values of the first enumeration come first, and so on. Only the last can be infinite.
---@param ... everett.Enumeration
---@return everett.Enumeration
function enum.concat(...) end

--- All the lists of values from `items`, of any length.
---@param items everett.Enumeration
---@return everett.Enumeration
function enum.list(items) end

--- All the ways to order the numbers from 1 to `n`.
---@param n integer
---@return everett.Enumeration
function enum.permutations(n) end

--- All the sets of values from `items`. Each is a list with no repeats, in the same order as `items`.
---@param items everett.Enumeration
---@return everett.Enumeration
function enum.subsets(items) end

--- Pairs `{ head, tail }` in which the second part depends on the first. The head comes from `heads`, and the tail from
--- the enumeration that `f(head)` returns. Those must be all finite or all infinite.
---@param heads everett.Enumeration
---@param f fun(head: any): everett.Enumeration
---@return everett.Enumeration
function enum.dep(heads, f) end

--- Converts each value with the function `to`. A value belongs to the result only if `from` accepts it, and converting
--- it back with `to` gives the same value.
---@param values everett.Enumeration
---@param to fun(value: any): any
---@param from fun(mapped: any): any undoes `to`
---@return everett.Enumeration
function enum.map(values, to, from) end

--- The values of an enumeration, without those that you list.
---@param values everett.Enumeration
---@param ... any
---@return everett.Enumeration
function enum.except(values, ...) end

--- The values of the enumeration that `f()` returns. `f` is not called until later, so an enumeration can contain
--- itself.
---@param f fun(): everett.Enumeration
---@param count? everett.Exact how many values it has. Without this, it is infinite
---@return everett.Enumeration
function enum.delay(f, count) end

-- Section: big numbers

--- Converts a string of decimal digits to a number of any size.
---@param digits string
---@return everett.Exact
function enum.big(digits) end

--- Returns `a + b`, without overflowing.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.add(a, b) end

--- Returns `a - b`, without overflowing.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.sub(a, b) end

--- Returns `a * b`, without overflowing.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.mul(a, b) end

--- Returns `a` to the power `b`, exactly.
---@param a everett.Exact
---@param b everett.Exact
---@return everett.Exact
function enum.pow(a, b) end
