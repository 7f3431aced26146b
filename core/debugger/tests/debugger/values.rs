use everett_debugger::{CallId, Moment, Node};

use super::*;

const SCOPES: &str = "
local SPEED <const> = 1.5
local hero = { hp = 3, bag = { 'key', 'map' }, ['two words'] = true }
local unused = 'top level'
score = 10
local function outer(hidden)
  local count = 0
  local function inner(x)
    local x = x + 1
    count = count + x
    do local gone = 1 end
    os.post('hero', hero)
    local later = 0
  end
  inner(1)
end
outer('secret')
os.write()
os.write()";

fn rows(debugger: &Debugger, node: Option<Node>) -> Vec<String> {
    debugger.children(node.unwrap(), 0..100).iter().map(|row| format!("{} = {}", row.name, row.value)).collect()
}

#[test]
fn a_call_shows_just_the_variables_that_are_in_scope() {
    let mut debugger = debug(SCOPES);
    let call = run_to(&mut debugger, 12).innermost_call().unwrap();
    let scopes = debugger.scopes(call);
    let names = Vec::from_iter(scopes.iter().map(|scope| scope.name.as_str()));
    assert_eq!(names, ["Locals", "Upvalues", "Globals", "Keys written in this frame"]);
    assert_eq!(rows(&debugger, scopes[0].node), ["x = 2"]);
    let hero = r#"hero = {hp = 3, bag = {"key", "map"}, ["two words"] = true}"#;
    assert_eq!(rows(&debugger, scopes[1].node), [hero, "count = 2"]);
    assert_eq!(rows(&debugger, scopes[2].node), ["score = 10"]);
    let outer = debugger.scopes(CallId { level: 1, ..call });
    assert_eq!(rows(&debugger, outer[0].node), ["hidden = \"secret\"", "count = 2", "inner = function <main.lua:7>"]);

    let hero = debugger.children(scopes[1].node.unwrap(), 0..1).remove(0);
    let bag = debugger.children(hero.node.unwrap(), 1..2).remove(0);
    assert_eq!((bag.items, rows(&debugger, bag.node)), (2, vec!["[1] = \"key\"".into(), "[2] = \"map\"".into()]));
}

#[test]
fn an_expression_sees_what_its_line_could() {
    let mut debugger = debug(SCOPES);
    run_to(&mut debugger, 12);
    assert_eq!(value(&mut debugger, "x * SPEED + hero.hp + score"), "16.0");
    assert_eq!(value(&mut debugger, "unused, later, gone, hero.hidden"), "\"top level\"");
    assert!(value(&mut debugger, "hidden").contains("a local of an enclosing function"));
    assert_eq!(value(&mut debugger, "local sum = 0 for _ in pairs(hero) do sum = sum + 1 end return sum"), "3");

    debugger.run(Command::GoTo(Moment::start_of(1)));
    assert_eq!(debugger.evaluate(None, "os.read1('hero') == hero and score").unwrap().value, "10");
}

#[test]
fn an_expression_changes_nothing_and_cannot_run_away() {
    let mut debugger = debug(SCOPES);
    run_to(&mut debugger, 17);
    assert_eq!(value(&mut debugger, "hero.hp = 0 score = 0 return hero.hp"), "0");
    assert_eq!(value(&mut debugger, "hero.hp, score"), "3, 10");
    assert_eq!(value(&mut debugger, "math.random(1e9)"), value(&mut debugger, "math.random(1e9)"));
    assert!(value(&mut debugger, "while true do end").contains("had not ended"));
    assert!(value(&mut debugger, "local t = {} for i = 1, 1e9 do t[i] = {} end").contains("out of memory"));
    assert!(value(&mut debugger, "mem.poke(0, 1)").contains("cannot call mem.poke"));
    assert!(value(&mut debugger, "hero.").contains("expected"));
    assert_eq!(value(&mut debugger, "local t = {} t.t = t return t"), "{t = {...}}");
}

#[test]
fn a_suspended_world_keeps_its_own_keys_and_frame() {
    let mut debugger = debug(
        "
os.write()
os.write('level', 4)
local lives = 2
os.run(function()
  os.write('level', 'menu')
  os.write()
end)",
    );
    run_to(&mut debugger, 6);
    let outer = debugger.processes().last().map(|process| CallId { process, level: 0 });
    assert_eq!(value(&mut debugger, "os.read1('level'), os.frame()"), "\"menu\", 1");
    assert_eq!(debugger.evaluate(outer, "os.read1('level'), os.frame(), lives").unwrap().value, "4, 2, 2");
}

#[test]
fn a_module_s_top_level_is_found_through_the_functions_that_keep_it() {
    let mut cart = everett_library::cart("Test", "local pool = require 'pool'\npool.add()\npool.idle()\nos.write()");
    let module = "local count, dropped = 0, 5\nreturn { add = function() count = count + 1 end, idle = function()\nreturn\nend }";
    cart.sources.insert("pool.lua".into(), module.into());
    let mut debugger = Debugger::new(cart.clone().into(), Playback::new(&cart, Replay::default()).unwrap(), 9);
    debugger.set_breakpoints("pool.lua", vec![Breakpoint::at(3)]);
    debugger.run(Command::Continue(Forward));
    assert_eq!(value(&mut debugger, "count"), "1");
    assert!(value(&mut debugger, "dropped").contains("nothing keeps"));
}
