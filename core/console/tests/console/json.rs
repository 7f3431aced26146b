//! The module `json`, held to `serde_json`.

use everett_cart::DataFile;
use everett_console::Tuning;
use serde_json::{Value, json};

use crate::player::{Player, assert_fails, cart, printed};

/// What each text gives when it is decoded and encoded again, or `None` if it is refused.
fn round_trips(texts: &[Vec<u8>]) -> Vec<Option<String>> {
    let mut cart = cart(
        "local json = require('json')
        for i = 0, math.huge do
          local text = os.file('data/' .. i) or os.exit()
          local ok, result = pcall(json.decode, text, json.null)
          assert(ok or result:find('JSON'), result)
          print(ok and select(2, pcall(json.encode, result)) or '')
          os.write()
        end",
    );
    cart.data.extend(texts.iter().enumerate().map(|(i, text)| (format!("data/{i}"), DataFile(text.clone()))));
    let output = Player::with(&cart, Tuning::default()).printed();
    output.lines().map(|line| (!line.is_empty() && !line.contains("cannot hold")).then(|| line.into())).collect()
}

/// As Lua has it: an empty object is an empty list, and numbers compare by their values.
fn plain(value: &Value) -> Value {
    match value {
        Value::Object(fields) if fields.is_empty() => json!([]),
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), plain(value))).collect(),
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Number(number) => json!(format!("{:.13e}", number.as_f64().unwrap() + 0.0)),
        other => other.clone(),
    }
}

#[test]
fn mutated_texts_are_refused_or_read_as_another_parser_reads_them() {
    let whole =
        "{ \"a\": [0, -12, 1.5e+3, 0.1, true, false, null, [], {}],\r\n\t\"é\\n\\u00e9\\\"\": {\"b\": \"\\\\\\/\"} }";
    let mut random = fastrand::Rng::with_seed(1);
    let texts = Vec::from_iter((0..3000).map(|round| {
        let mut text = Vec::from_iter(whole.chars());
        for _ in 0..round % 3 {
            let (at, character) = (random.usize(..text.len()), text[random.usize(..text.len())]);
            match random.u8(..3) {
                0 => text[at] = character,
                1 => text.insert(at, character),
                _ => _ = text.remove(at),
            }
        }
        String::from_iter(text).into_bytes()
    }));
    let ours = round_trips(&texts);
    assert!(ours.len() == texts.len() && (1000..2500).contains(&ours.iter().flatten().count()));
    for (text, ours) in texts.iter().zip(ours) {
        let theirs = serde_json::from_slice(text).ok().map(|value| plain(&value));
        let ours = ours.map(|ours| plain(&serde_json::from_str(&ours).unwrap()));
        assert_eq!(ours, theirs, "{}", text.escape_ascii());
    }
}

#[test]
fn numbers_and_characters_come_back_exactly() {
    let text = "[0.1,1.0,0.30000000000000004,1e+100,9007199254740993,-9223372036854775808,\"😀\\u0001\"]";
    let texts = [text, "\u{FEFF}[\"\\ud83d\\ude00\\ud83d\"]\r\n"].map(Vec::from);
    assert_eq!(round_trips(&texts), [Some(text.into()), Some("[\"😀\u{FFFD}\"]".into())]);
    let main = "local json = require('json') local list = json.decode('[1, null, 3]')
        print(list[2], list[3], json.encode(list), json.encode({ b = { 1 }, a = {} }, 1))";
    assert_eq!(printed(main), r#"nil 3 [1,null,3] { |  "b": [ |   1 |  ], |  "a": [] | }"#);
}

#[test]
fn a_mistake_is_named() {
    for (call, words) in [
        (r#"decode('{\n "é": 1,\n "ü": 2, }')"#, "line 3, column 10 of the JSON: expected a name in double quotes"),
        ("decode(('['):rep(100000))", "no more than 200 levels"),
        ("decode(nil)", "takes a string"),
        ("encode({ 1, a = 2 })", "is a list and has names too"),
        ("encode({ [1e9] = 1 })", "mostly holes"),
        ("encode({ 0 / 0 })", "cannot hold nan"),
        ("encode({ print })", "cannot hold a function"),
        ("encode((function(t) t[1] = t return t end)({}))", "contains itself"),
    ] {
        assert_fails(&format!("require('json').{call}"), 1, words);
    }
}
