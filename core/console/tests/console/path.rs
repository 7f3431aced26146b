//! The modules `path` and `vector`.

use crate::player::{assert_fails, printed};

const CAVE: &str = "local path, cells = require('path'), {}
    local function fill() for i = 0, 143 do cells[i] = ({ 'solid', 'mud', 'road', false, false })[math.random(5)] end end
    local function kind(x, y) return x < 0 or y < 0 or x > 11 or y > 11 or cells[y * 12 + x] end
    local function is_wall(x, y) return kind(x, y) == true or kind(x, y) == 'solid' end ";

/// The reference relaxes every cell until none changes.
#[test]
fn a_way_is_walkable_and_as_cheap_as_any() {
    let main = "local costs, found = { mud = 3, road = 0.5 }, 0
        local function price(x, y, dx, dy, diagonal)
          if is_wall(x + dx, y + dy) or math.abs(dx) > 1 or math.abs(dy) > 1 then return nil end
          if dx * dy ~= 0 and (not diagonal or is_wall(x + dx, y) or is_wall(x, y + dy)) then return nil end
          return (costs[kind(x + dx, y + dy)] or 1) * math.sqrt(dx * dx + dy * dy)
        end
        for round = 1, 60 do
          fill()
          local diagonal, least = round % 2 == 0, { [13] = 0 }
          repeat
            local changed = false
            for i = 0, 143 do for move = 0, 8 do
              local dx, dy = move % 3 - 1, move // 3 - 1
              local cost, j = least[i] and price(i % 12, i // 12, dx, dy, diagonal), i + 12 * dy + dx
              if cost and least[i] + cost < (least[j] or 1e9) - 1e-9 then least[j], changed = least[i] + cost, true end
            end end
          until not changed
          local steps, cost = path.find(kind, 1, 1, 10, 9, { diagonal = diagonal, costs = costs })
          assert(not steps == not least[118])
          local x, y, paid = 1, 1, 0
          for _, step in ipairs(steps or {}) do
            paid, x, y = paid + price(x, y, step.column - x, step.row - y, diagonal), step.column, step.row
          end
          if steps then
            assert(x == 10 and y == 9 and math.abs(paid - cost) < 1e-9 and math.abs(cost - least[118]) < 1e-6)
            found = found + 1
          end
          os.write()
        end
        print(found > 20 and found < 60)";
    assert_eq!(printed(&format!("{CAVE}{main}")), "true");
}

#[test]
fn a_search_with_no_edge_stops_within_the_least_ram_and_may_settle_for_the_nearest() {
    let main = "local path = require('path')
        local function ring(x, y) return math.max(math.abs(x), math.abs(y)) == 2 end
        print(path.find(ring, 5, 0, 0, 0)) print(path.find(ring, 0, 0, 5, 0)) print(path.find(ring, 0, 0, 2, 0))
        print(#path.find(ring, 5, 0, 0, 0, { nearest = true, limit = 50 }), #path.find(ring, 0, 0, 0.0, 0))
        print(#path.find(ring, -3, -3, -900, -900, { limit = 2000 }))";
    let expected = "nil the limit was reached | nil there is no way | nil the goal is blocked | 2 0 | 1794";
    assert_eq!(printed(main), expected);
    assert_fails("require('path').find(print, 0, 0.5, 1, 1)", 1, "whole numbers");
    assert_fails("require('path').find(print, 0, 0, 1, 1, { diagonals = true })", 1, "no option 'diagonals'");
}

#[test]
fn a_way_and_a_view_stay_inside_a_map() {
    let main = "local path, grid, info = require('path'), require('collide').map('cave', 'ground'), map.info('cave')
        for column = 0, info.columns - 1 do for row = 0, info.rows - 1 do map.set('cave', 'ground', column, row, nil) end end
        print(#path.find(grid, 0, 0, info.columns - 1, info.rows - 1) == info.columns + info.rows - 2)
        print(path.find(grid, 0, 0, -1, 0)) print(#path.field_of_view(grid, 0, 0, 2))";
    assert_eq!(crate::assets::printed(main), "true | nil the goal is blocked | 15");
}

#[test]
fn a_way_goes_round_the_tiles_of_a_made_map() {
    let main = "local made = map.new(3, 2, 'dot') map.set(made, 1, 1, 0, 0)
        print(#require('path').find(require('collide').map(made, 1), 0, 0, 2, 0))";
    assert_eq!(printed(main), "4");
}

#[test]
fn sight_is_mutual_and_gives_each_cell_once() {
    let main = "fill()
        local sees, hidden = {}, 0
        for i = 0, 143 do
          sees[i] = {}
          for _, cell in ipairs(path.field_of_view(kind, i % 12, i // 12, 20)) do
            local key = cell.column .. ' ' .. cell.row
            sees[i][key] = assert(not sees[i][key])
          end
          if i % 12 == 0 then os.write() end
        end
        for i = 0, 143 do for j = 0, i do
          if not is_wall(i % 12, i // 12) and not is_wall(j % 12, j // 12) then
            local is_seen = sees[i][j % 12 .. ' ' .. j // 12]
            assert(is_seen == sees[j][i % 12 .. ' ' .. i // 12])
            hidden = hidden + (is_seen and 0 or 1)
          end
        end end
        print(hidden > 1000, #path.field_of_view(function() end, 0, 0, 3))";
    assert_eq!(printed(&format!("{CAVE}{main}")), "true 37");
}

#[test]
fn vectors_do_arithmetic() {
    let main = "local vector = require('vector') local v = vector(3, 4)
        print(v + { x = 1, y = 1 }, -v, 2 * v, v / 2, v == vector { x = 3, y = 4 }, v:length(), v:dot(v), v:cross(vector(0, 1)))
        print(v:normalized(), vector():normalized(), v:limited(10), v:limited(2.5), v:lerp(vector(), 0.5), v:unpack())
        print(vector.polar(v:angle(), 5):distance(v) < 1e-9, v:rotated(math.pi / 2):distance(vector(-4, 3)) < 1e-9)";
    let expected = "(4, 5) (-3, -4) (6, 8) (1.5, 2.0) true 5.0 25 3 | (0.6, 0.8) (0, 0) (3, 4) (1.5, 2.0) (1.5, 2.0) 3 4 | true true";
    assert_eq!(printed(main), expected);
    assert_fails("local v = require('vector')(1, 2)\nprint(v * v)", 2, "use v:dot(w)");
    assert_fails("require('vector')(1)", 1, "two numbers");
}
