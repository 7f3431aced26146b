use everett_studio::documents::lua::{self, Kind, Language};
use everett_studio::documents::manifest::Manifest;
use everett_studio::documents::text::{Selection, Text};
use proptest::prelude::*;

use crate::seeded;

fn source() -> impl Strategy<Value = String> {
    let pieces = vec![
        "\n", "\r\n", "\r", "  ", "\t", "é", "語", "--", "[[", "]]", "[=[", "\"", "\\", "end", "do", "gfx.", "(", "x",
        "1", ":", "@", "\u{a0}", "\u{feff}",
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..30).prop_map(|pieces| pieces.concat())
}

fn typed(keys: &str) -> String {
    let (mut text, mut selection) = (Text::default(), Selection::default());
    for key in keys.chars() {
        selection = match key {
            '\n' => lua::new_line(&mut text, selection, Language::Lua),
            key => lua::type_code(&mut text, selection, &key.to_string()),
        };
    }
    text.as_str().into()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_is_written_as_it_was_read_and_its_tokens_cover_it(source in source()) {
        let text = Text::read(source.as_bytes()).unwrap();
        prop_assert_eq!(text.write(), source.as_bytes());
        for language in [Language::Lua, Language::Toml, Language::Mml] {
            for (line, mut open) in language.line_states(&text).into_iter().enumerate() {
                let line = &text.as_str()[text.line(line)];
                prop_assert_eq!(String::from_iter(language.tokens(line, &mut open).into_iter().map(|(_, token)| token)), line);
            }
        }
    }

    #[test]
    fn every_edit_leaves_the_cursor_where_one_can_be(source in source(), edits in prop::collection::vec((0..9, 0..90usize, 0..90usize, source()), 1..8)) {
        let mut text = Text::new(&source);
        for (edit, anchor, head, new) in edits {
            let (old, selection) = (text.clone(), Selection { anchor: text.clamp(anchor), head: text.clamp(head) });
            lua::complete(&text, selection.head, &["x".into()]);
            lua::call_around(&text, selection.head);
            let Selection { anchor, head } = match edit {
                0 => text.insert(selection, &new),
                1 => text.indent(selection),
                2 => text.outdent(selection),
                3 => text.toggle_comment(selection, "--"),
                4 => lua::new_line(&mut text, selection, Language::Lua),
                5 => lua::type_code(&mut text, selection, &new),
                6 => Selection { anchor: text.word_before(selection.head), head: text.word_after(selection.head) },
                7 => Selection { anchor: text.before(selection.head), head: text.after(selection.head) },
                _ => Selection::at(text.place_of(anchor, head)),
            };
            for place in [anchor, head, text.end_of_change(&old)] {
                prop_assert_eq!(text.clamp(place), place);
            }
        }
    }
}

#[test]
fn typing_indents_blocks_and_closes_them() {
    let keys = "for i = 1, 2 do\nif a then\nf({\n1,\n})\nelse\nending = 1\nend\nend\n";
    assert_eq!(
        typed(keys),
        "for i = 1, 2 do\n  if a then\n    f({\n      1,\n    })\n  else\n    ending = 1\n  end\nend\n"
    );
    assert_eq!(typed("if a then b() end -- do\nc"), "if a then b() end -- do\nc");
}

#[test]
fn new_lines_and_comments_follow_the_file() {
    let mut text = Text::read("\u{feff}do\r\n\ta()\r\nend".as_bytes()).unwrap();
    let selection = lua::new_line(&mut text, Selection::at(2), Language::Lua);
    text.insert(selection, "b()\nc()");
    assert_eq!(text.write(), "\u{feff}do\r\n\tb()\r\nc()\r\n\ta()\r\nend".as_bytes());
    let (before, all) = (text.clone(), Selection::of(0..text.as_str().len()));
    let all = text.toggle_comment(all, "--");
    assert!(text.as_str().starts_with("-- do\r\n-- \tb()"));
    text.toggle_comment(all, "--");
    assert_eq!(text, before);
}

#[test]
fn a_long_comment_colours_the_lines_in_it() {
    let states = Language::Lua.line_states(&Text::new("a --[==[\n]]\n]==] b\nc"));
    assert_eq!(states, [None, Some((Kind::Comment, 2)), Some((Kind::Comment, 2)), None]);
}

#[test]
fn completions_and_help_come_from_the_api_the_file_and_the_assets() {
    let complete = |source: &str| {
        Vec::from_iter(
            lua::complete(&Text::new(source), source.len(), &["hero".into()]).1.into_iter().map(|it| it.text),
        )
    };
    assert_eq!(complete("gfx.anim"), ["animate"]);
    assert_eq!(complete("local velocity\nvel"), ["velocity"]);
    assert_eq!(complete("gfx.draw(\"he"), ["hero"]);
    assert_eq!(complete("-- gfx."), [""; 0]);
    let call = "gfx.text(f(1), 'a)', ";
    assert_eq!(lua::call_around(&Text::new(call), call.len()).unwrap().name, "gfx.text");
}

#[test]
fn changing_the_manifest_keeps_its_comments_order_and_line_ends() {
    let source = "\u{feff}# Mine\r\ntitle = 'A'  # shown\r\n\r\n# The hero\r\n[art.hero]\r\ngrid = [ 8,8 ]\r\n\r\n[sound.coin]\r\npreset = \"coin\"\r\n\r\n[art.bat]\r\n";
    let mut manifest = Manifest::parse(&Text::read(source.as_bytes()).unwrap()).unwrap();
    assert_eq!(manifest.to_text().write(), source.as_bytes());
    manifest.set(&["title"], "B");
    manifest.rename("art", "hero", "foes/hero");
    manifest.set(&["sound", "coin", "seed"], 3);
    let expected = source
        .replace("'A'", "\"B\"")
        .replace("art.hero", "art.\"foes/hero\"")
        .replace("\"coin\"\r\n", "\"coin\"\r\nseed = 3\r\n");
    assert_eq!(String::from_utf8(manifest.to_text().write()).unwrap(), expected);
}

#[test]
fn a_comment_outlasts_the_key_that_it_was_beside() {
    let source = "# Sheets\n[art.a]\ngrid = [1, 1]\n[art.b]\n# Slow\nduration = 9 # ms\ndurations = [\n  1, # stand\n]";
    let changed = |change: fn(&mut Manifest)| {
        let mut manifest = Manifest::parse(&Text::new(source)).unwrap();
        change(&mut manifest);
        manifest.to_text().as_str().trim_end().to_owned()
    };
    assert_eq!(changed(|it| it.remove(&["art", "a"])), source.replace("[art.a]\ngrid = [1, 1]\n", ""));
    assert_eq!(changed(|it| it.remove(&["art", "b", "duration"])), source.replace("duration = 9 ", ""));
    assert!(changed(|it| it.set(&["art", "b", "durations"], 2)).ends_with("# ms\n# stand\ndurations = 2"));
}
