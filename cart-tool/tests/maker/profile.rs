use crate::{Home, assert_has};

const HEAVY: &str = "local heavy = {}

function heavy.work()
  for _ = 1, 30000 do end
end

return heavy";

const MAIN: &str = "local heavy = require('heavy')
local function light()
  for _ = 1, 10000 do end
end
while true do
  print('noise')
  light()
  heavy.work()
  os.write()
end";

#[test]
fn functions_are_listed_by_their_true_shares_with_their_first_lines() {
    let home = Home::new();
    home.write("cart.toml", "title = 'Test'").write("main.lua", MAIN).write("heavy.lua", HEAVY);
    let table = home.succeeds("", "bench --profile --frames 5");
    assert_has(table.lines().nth(1).unwrap(), &["heavy.lua:3", "function heavy.work()"]);
    assert_has(&table, &["(top level)", "over 5 frames"]);

    let json = home.succeeds("", "bench --profile --frames 5 --json");
    let rows: serde_json::Value = serde_json::from_str(json.lines().next().unwrap()).unwrap();
    for (row, line, share) in [(&rows[0], 3, 0.75), (&rows[1], 2, 0.25)] {
        assert!(row["line"] == line && (row["share"].as_f64().unwrap() - share).abs() < 0.03, "{row}");
    }
}
