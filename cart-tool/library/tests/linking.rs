//! What is linked into a cart, and what a console makes of a library that is not this release's.

use everett_cart::{Binding, Cart, Error, Library};
use everett_console::{Console, Input, Status};
use everett_library::{cart, link, whole};

fn linked(main: &str) -> String {
    let paths = cart("Test", main).library.files.into_iter().map(|(path, _)| path);
    let parts =
        paths.filter(|path| path.starts_with("/modules/") || ["/console/enum", "/console/series"].contains(&&**path));
    parts.map(|path| path.rsplit('/').next().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
}

fn printed(cart: &Cart) -> String {
    let mut console = Console::new(&Cart::from_bytes(&cart.to_bytes().unwrap()).unwrap()).unwrap();
    console.tick(Input::default());
    assert!(matches!(console.status(), Status::Ended(_)), "{:?}", console.status());
    String::from_utf8_lossy(console.printed()).trim_end().into()
}

fn with_file(main: &str, path: &str, source: &str) -> Cart {
    let mut cart = cart("Test", main);
    cart.library.files.iter_mut().find(|(linked, _)| linked == path).unwrap().1 = source.into();
    cart
}

#[test]
fn only_what_a_game_names_is_linked() {
    assert_eq!(linked("local menu, ease = game.load, game:series 'enum' -- require 'timer'"), "");
    assert_eq!(linked("require 'ease' require(\"tim\\x65r\") require [[menu]]"), "ease menu timer");
    assert_eq!(linked("print(enum.nat)"), "enum");
    assert_eq!(linked("require 'enum'"), "enum");
    assert_eq!(cart("Test", "series.menu()").library, whole());

    let mut game = cart("Test", "require 'rooms.hall'");
    game.sources.insert("rooms/hall.lua".into(), "\u{FEFF}#!shebang '\nprint(require('ease').clamp(5, 1, 2))".into());
    link(&mut game);
    assert_eq!(printed(&game), "2");
}

#[test]
fn the_parts_of_ui_come_with_it_or_with_a_games_own_copy_and_clash_with_no_file() {
    let main = "print(require('ui').list ~= nil, (require('ui.list')))";
    let mut game = cart("Test", main);
    game.sources.insert("ui/list.lua".into(), "return 'mine'".into());
    link(&mut game);
    assert_eq!(printed(&game), "true\tmine");

    let mut game = cart("Test", "print(require('panels').list ~= nil)");
    game.sources.insert("panels.lua".into(), include_str!("../lua/modules/ui.lua").into());
    link(&mut game);
    assert_eq!(printed(&game), "true");
}

#[test]
fn every_way_to_compute_a_name_still_finds_it() {
    for ease in [
        "require('ea' .. 'se')",
        "require(('ease'):lower())",
        "select(2, pcall(require, 'ease'))",
        "(function(get) return get 'ease' end)(require)",
        "_G['req' .. 'uire'] 'ease'",
        "_ENV.require 'ease'",
        "require('_G').require 'ease'",
        "load('return require \"ease\"')()",
        "package.searchers[3]('ease')()",
    ] {
        assert_eq!(printed(&cart("Test", format!("print(({ease}).clamp(5, 1, 2))"))), "2", "{ease}");
    }
    for below in ["_G['en' .. 'um']", "_ENV.enum", "package.loaded.enum", "load('return enum')()"] {
        assert_eq!(printed(&cart("Test", format!("print({below}.below(7):count())"))), "7", "{below}");
    }
}

#[test]
fn a_cart_runs_its_own_library_and_not_this_releases() {
    assert_eq!(printed(&with_file("print((require 'ease'))", "/modules/ease", "return 'older'")), "older");
    assert_eq!(printed(&Cart::new("Bare", "print(gfx, package)")), "nil\tnil");

    let mut renamed = cart("Test", "print(clock.now())");
    renamed.library.natives.insert(0, Binding { lua_name: "clock.now".into(), native: "os.frame".into() });
    assert_eq!(printed(&renamed), "0");
}

#[test]
fn a_field_that_a_cart_does_not_list_means_nothing_to_its_natives() {
    let mut game = cart("Test", "print((pcall(gfx.draw, { spr = gfx.invader(1), x = 0, y = 0, tint = 'mine' })))");
    assert_eq!(printed(&game), "false");
    game.library.names.retain(|name| name != "tint");
    assert_eq!(printed(&game), "true");
}

#[test]
fn a_cart_that_needs_more_than_the_console_has_says_that_the_core_is_too_old() {
    let refusal = |edit: fn(&mut Library)| {
        let mut game = cart("Test", "");
        edit(&mut game.library);
        Console::new(&game).err().unwrap()
    };
    let error =
        refusal(|library| library.natives.push(Binding { lua_name: "gfx.smell".into(), native: "gfx.smell".into() }));
    assert_eq!(error.to_string(), "this core is too old for the cart, which needs \"gfx.smell\": update Everett");
    assert_eq!(refusal(|library| library.names.push("scent".into())), Error::NewerNative("scent".into()));
    assert!(refusal(|library| library.natives[0].lua_name = "bare".into()).to_string().contains("names no table"));
}

#[test]
fn a_broken_library_is_refused_with_the_reason() {
    for (path, source, reason) in [
        ("/console/boot", "local = 1", "line 1"),
        ("/console/boot", "error('spoilt')", "spoilt"),
        ("/console/boot", "while true do end", "does not finish"),
        ("/console/boot", "os.write()", "before the machine had started"),
        ("/console/boot", "a = ('x'):rep(1500000) b = ('y'):rep(1500000)", ""),
        ("/stdlib/_G", "setmetatable = nil", "attempt to call"),
        ("/stdlib/math", "function", "line 1"),
    ] {
        let message = Console::new(&with_file("", path, source)).err().expect(source).to_string();
        assert!(message.contains("its library does not start") && message.contains(reason), "{message}");
    }
}

/// A cart's own library can hand them anything.
#[test]
fn the_internal_natives_survive_any_arguments() {
    let main =
        "local values = { false, 0, -1, 1 << 40, math.mininteger, 0.5, 0 / 0, '', 'A05', '12', {}, { 'x' }, type }
        local natives = {}
        for _, native in pairs(hidden) do natives[#natives + 1] = type(native) == 'function' and native or nil end
        local native, a, b = mem.peek(mem.SAVE_RAM), mem.peek(mem.SAVE_RAM + 1), mem.peek(mem.SAVE_RAM + 2)
        print(#natives, #values)
        natives[native](values[a], values[b], values[a])";
    let mut console = Console::new(&with_file(main, "/console/boot", "hidden = ...")).unwrap();
    let count = everett_console::DECLARATIONS
        .iter()
        .map(|(_, text)| text.matches("\nfunction internal.").count())
        .sum::<usize>();
    for case in 0..count as u32 * 13 * 13 {
        console.reset();
        console.save_ram_mut()[..3]
            .copy_from_slice(&[case / 169, case / 13 % 13, case % 13].map(|place: u32| place as u8 + 1));
        console.tick(Input::default());
        assert_eq!(console.printed(), format!("{count}\t13\n").as_bytes());
        console.tick(Input::default());
    }
}
