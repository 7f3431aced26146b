//! The stubs that a new game gets, the reference and the real API agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::{Home, page};

/// Prints each member, and the value of each that is a number. A method is named as the manual names it.
const LIST_MEMBERS: &str = r#"
local standard = { _G = 1, coroutine = 1, debug = 1, math = 1, package = 1, string = 1, table = 1, utf8 = 1 }
for _, module in ipairs { ... } do require(module) end
for library, members in pairs(package.loaded) do
  local is_private = library:find("_parts%.")
  for name, value in pairs((standard[library] or is_private) and {} or members) do
    print(library .. "." .. name, math.type(value) and ("0x%08X"):format(value) or "")
  end
end
for _, name in ipairs { "atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh" } do
  print(math[name] and "math." .. name, "")
end
local objects = {
  v = require("vector")(), canvas = gfx.canvas(1, 1),
  e = enum.nat, grid = require("collide").grid(print, 1), cam = require("camera").new { layers = { 0 } },
}
for object, value in pairs(objects) do
  for name, method in pairs(getmetatable(value).__index) do
    if type(method) == "function" and not name:find("^__") then print(object .. ":" .. name, "") end
  end
end"#;

/// The text of each file, by its name less the extension.
fn stubs(home: &Home) -> BTreeMap<String, String> {
    home.succeeds("", "stubs");
    let paths = fs::read_dir(home.path(".everett")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// A function's parameters, or a constant's value, by the member's name.
fn members(stub: &str) -> impl Iterator<Item = (&str, &str)> {
    stub.lines().filter_map(|line| match line.strip_prefix("function ") {
        Some(function) => function.strip_suffix(") end")?.split_once('('),
        None => line.split_once(" = ").filter(|(name, _)| name.contains('.') && !name.contains(' ')),
    })
}

/// The first form in which the reference gives each member, with its parameters as written.
fn reference() -> BTreeMap<String, Option<String>> {
    let pages = page("api") + &page("levels") + &page("modules") + &page("ui");
    let cells = pages.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let forms = cells.map(|cell| match cell.split_once('(') {
        Some((name, rest)) => (name.to_owned(), Some(rest.trim_end_matches(')').to_owned())),
        None => (cell.to_owned(), None),
    });
    forms.filter(|(name, _)| name.contains(['.', ':'])).collect()
}

#[test]
fn the_stubs_and_the_reference_have_every_real_member_and_no_other() {
    let home = Home::new();
    let stubs = stubs(&home);
    let modules = page("modules");
    let modules = modules.lines().filter_map(|line| line.strip_prefix("| [`")?.split('`').next());
    let arguments = modules.collect::<Vec<_>>().join(" ");
    let listing = home.write("list.lua", LIST_MEMBERS).succeeds("", &format!("exec list.lua {arguments}"));
    let real: BTreeMap<&str, &str> = listing.lines().filter_map(|line| line.split_once('\t')).collect();

    let stubbed: BTreeMap<&str, &str> = stubs.values().flat_map(|stub| members(stub)).collect();
    let described = reference();
    let real_names = BTreeSet::from_iter(real.keys().copied());
    for (what, names) in [
        ("stubs", BTreeSet::from_iter(stubbed.keys().copied())),
        ("reference", described.keys().map(String::as_str).collect()),
    ] {
        let odd: Vec<_> = names.symmetric_difference(&real_names).collect();
        assert!(odd.is_empty(), "the {what} and the console differ in {odd:?}");
    }
    for (name, value) in real.into_iter().filter(|(_, value)| !value.is_empty()) {
        assert_eq!(stubbed[name], value, "{name}");
    }
}

#[test]
fn the_stubs_have_each_field_and_option_of_the_reference() {
    let stubs: String = stubs(&Home::new()).into_values().collect();
    let fields = stubs.lines().filter_map(|line| line.strip_prefix("---@field ")?.split([' ', '?']).next());
    let fields: BTreeSet<&str> = fields.collect();
    let pages = page("api") + &page("levels") + &page("modules") + &page("ui");
    let is_of_fields = |table: &&str| ["| field", "| option", "| setting"].iter().any(|head| table.starts_with(head));
    let rows = pages.split("\n\n").filter(is_of_fields).flat_map(|table| table.lines().skip(2));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    let names: Vec<&str> = names.filter_map(|name| name.split('(').next()).collect();
    assert!(names.contains(&"wrap_x"));
    assert_eq!(Vec::from_iter(names.into_iter().filter(|name| !fields.contains(name))), [""; 0]);
}
