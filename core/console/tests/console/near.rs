//! `os.near`.

use crate::assets::assert_each_fails;
use crate::player::{Player, printed};

#[test]
fn it_finds_what_a_search_of_every_value_finds() {
    let main = "local found = 0
        for _, count in ipairs { 0, 1, 2, 17, 300 } do for _, spread in ipairs { 10, 500, 1e5, 1e30 } do
          local function anywhere() return math.floor((math.random() - 0.5) * 40) * spread / 40 end
          for _ = 1, count do os.post('k', { x = anywhere(), y = anywhere() }) end
          os.write('k', count > 2 and { x = 0 / 0, y = 0 } or nil)
          for _, r in ipairs { -1, 0, spread / 8, spread / 2, math.huge, 0 / 0 } do for _ = 1, 5 do
            local x, y, n = anywhere(), anywhere(), 0
            local near = os.near('k', x, y, r)
            for _, v in ipairs(os.read('k')) do
              if r >= 0 and (v.x - x) * (v.x - x) + (v.y - y) * (v.y - y) <= r * r then n = n + 1 assert(near[n] == v) end
            end
            assert(#near == n) found = found + n
          end end
        end end
        print(found > 5000)";
    assert_eq!(printed(main), "true");
}

#[test]
fn places_are_those_of_the_frames_first_call_in_this_world() {
    let main = "local thing = setmetatable({}, { __index = { x = 0, y = 0 } })
        os.write('k', thing) print(#os.near('k', 0, 0, 1)) thing.x = 50
        os.run(function() print(#os.near('k', 0, 0, 99)) end)
        print(#os.near('k', 0, 0, 1), #os.read(os.read('k'))) os.write('k', thing) print(#os.near('k', 0, 0, 1))";
    assert_eq!(printed(main), "1 | 0 | 1 0 | 0");
}

#[test]
fn a_crowd_that_looks_among_bullets_takes_a_small_share_of_a_tick() {
    let main = "for _ = 1, 2000 do os.post('k', { x = math.random(448), y = math.random(252) }) end os.write()
        for _ = 1, 200 do os.near('k', math.random(448), math.random(252), 12) end os.write()";
    let statistics = Player::new(main).idle(2).console.statistics();
    assert!(statistics.steps < statistics.steps_per_tick / 50, "{}", statistics.steps);
}

#[test]
fn a_value_with_no_place_is_an_error() {
    assert_each_fails(&[
        (
            "os.write('k', { x = 1, y = 1 }, 'k', 5) os.near('k', 0, 0, 1)",
            "value 2 is not a table with numbers x and y",
        ),
        ("os.write('k', { x = 1 }) os.near('k', 0, 0, 1)", "value 1 is not"),
        ("os.near('k', 0, 0)", "#4"),
    ]);
}
