//! The files of `fonts/`.

mod writers;

use everett_cart::Cart;
use everett_console::{Console, Input};
use everett_project::limits::MAX_FONT_SIZE;
use everett_video::{Picture, SoftwareRenderer};

use self::writers::{Drawings, Outline, bdf, pixel_ttf, ttf};
use crate::Game;

const GLYPHS: Drawings = &[
    ('F', "#### #... ###. #... #... ...."),
    ('j', "..# ... ..# #.# .#."),
    ('星', "######### #.......# ######### ....#.... #.#.#.#.#"),
];

fn game(file: &str, contents: impl AsRef<[u8]>, settings: &str) -> Game {
    let manifest = format!("title = 'Test'\n[font.f]\n{settings}");
    Game::new().with(&format!("fonts/{file}"), contents).with("cart.toml", manifest).with("main.lua", "return '星'")
}

/// The rows of some text in the font `f`, as the console draws it, with `+` for grey.
fn drawn(game: Game, text: &str) -> Vec<String> {
    let main = format!("local o = {{ font = 'f' }} gfx.text('{text}', 0, 0, nil, o) print(gfx.measure('{text}', o))");
    let mut console = Console::new(&game.with("main.lua", main + " os.write()").cart()).unwrap();
    let mut picture = Picture::new();
    assert!(console.tick(Input::default()));
    SoftwareRenderer::new().render(&console.frame(), &mut picture);
    let size =
        Vec::from_iter(str::from_utf8(console.printed()).unwrap().split_whitespace().flat_map(str::parse::<usize>));
    let cell = |x, y| match picture.pixel(x, y) {
        0 => '.',
        0xFF_FFFF => '#',
        _ => '+',
    };
    (0..size[1]).map(|y| (0..size[0]).map(|x| cell(x, y)).collect()).collect()
}

const EXPECTED: [&str; 8] = [
    "...................",
    "####...............",
    "#......#.#########.",
    "###......#.......#.",
    "#......#.#########.",
    "#....#.#.....#.....",
    "......#..#.#.#.#.#.",
    "...................",
];

fn doubled(rows: &[&str]) -> Vec<String> {
    rows.iter().flat_map(|row| vec![String::from_iter(row.chars().flat_map(|cell| [cell; 2])); 2]).collect()
}

#[test]
fn a_bdf_font_needs_no_settings_and_grows_by_whole_multiples() {
    assert_eq!(drawn(Game::new().with("Fonts/f.BDF", bdf(GLYPHS)), "Fj星"), EXPECTED);
    assert_eq!(drawn(game("f.bdf", bdf(GLYPHS), "size = 16"), "Fj星"), doubled(&EXPECTED));
    game("f.bdf", bdf(GLYPHS), "size = 12").fails(&["fonts/f.bdf", "drawn at 8 pixels", "multiple"]);
}

#[test]
fn a_pixel_font_finds_its_own_size_and_is_crisp_however_its_grid_lies() {
    type Place = fn(i16) -> i16;
    let grids: [(i16, Place, u16); 5] = [
        (1024, |pixels| 128 * pixels, 8),
        (2048, |pixels| 128 * pixels, 16),
        // No whole number of units to a pixel, and no whole number of pixels to the em.
        (1000, |pixels| (f32::from(pixels) * 1000.0 / 12.0).round() as i16, 12),
        (1024, |pixels| 100 * pixels, 10),
        (1024, |pixels| 128 * pixels + 55, 8),
    ];
    for (units_per_em, place, size) in grids {
        let file = pixel_ttf(GLYPHS, units_per_em, place);
        for settings in [String::new(), format!("size = {size}")] {
            assert_eq!(drawn(game("f.ttf", &file, &settings), "Fj星"), EXPECTED, "{units_per_em} {settings}");
        }
        assert_eq!(drawn(game("f.ttf", &file, &format!("size = {}", 2 * size)), "Fj星"), doubled(&EXPECTED));
    }
}

/// A round glyph that reaches left of the pen.
fn round_font() -> Vec<u8> {
    let circle = [(-200, 0), (-200, 700), (500, 700), (500, 0)].map(|(x, y)| (x, y, false));
    ttf(&[Outline { character: '•', contours: vec![circle.into()], advance: 600 }], 1000, [800, -200])
}

#[test]
fn curves_are_smooth_unless_asked_not_to_be_and_may_overhang() {
    let rows = |settings| drawn(game("f.otf", round_font(), settings), " •");
    let (smooth, crisp) = (rows("size = 10"), rows("size = 10\nsmooth = false"));
    assert!(smooth.concat().contains('+') && !crisp.concat().contains('+'), "{smooth:#?}");
    assert_eq!((crisp.len(), crisp[4].as_str()), (10, "....#######."), "{crisp:#?}");
    assert_eq!(rows("").len(), 16);
}

/// The hash holds every platform to the same pictures.
#[test]
fn outlines_give_the_same_bytes_everywhere() {
    let cart = game("f.ttf", round_font(), "size = 37\ncharacters = '•'").cart();
    let image = &cart.unnamed_images[cart.fonts["f"].glyphs[&'•'].image.unwrap() as usize];
    let alpha = |&index: &u8| f64::from(cart.palettes[usize::from(image.palette)][usize::from(index)][3]) / 255.0;
    // Four parabolas in a square enclose five sixths of it.
    let (area, expected) = (image.texels.iter().map(alpha).sum::<f64>(), (0.7f64 * 37.0).powi(2) * 5.0 / 6.0);
    assert!((area / expected - 1.0).abs() < 0.03, "{area} against {expected}");
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&image.texels), 0x91B7_4EC1_82C4_1743);
}

#[test]
fn the_cart_gets_latin_1_and_what_the_game_uses_or_else_what_is_listed() {
    let glyphs = ['一', '二', '三', '四', '五'].map(|character| (character, "#"));
    let past_latin_1 = |cart: Cart| String::from_iter(cart.fonts["f"].glyphs.keys().filter(|&&it| it > 'ÿ'));
    let with = |settings| game("f.bdf", bdf(&glyphs), settings).with("main.lua", "return '一\\u{4E8C}z\u{307}' -- 三");
    assert_eq!(past_latin_1(with("").cart()), "ż一二");
    let font = &with("").cart().fonts["f"];
    assert!((' '..='~').chain('¡'..='ÿ').all(|character| font.glyphs.contains_key(&character)));
    assert_eq!(String::from_iter(with("characters = '''\r\n五1\r\n1'''").cart().fonts["f"].glyphs.keys()), " 1?五");
    let data = with("").with("data/a.txt", "\u{feff}三\r\n").with("data/b.json", r#"{ "a": ["\u4e94"] }"#);
    assert_eq!(past_latin_1(data.with("data/c.bin", ["四".as_bytes(), b"\xFF"].concat()).cart()), "ż一三二五");

    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="o"><object id="1" x="0" y="0">
        <properties><property name="sign" value="四"/></properties></object></objectgroup></map>"#;
    assert_eq!(past_latin_1(with("").with("maps/m.tmx", map).cart()), "ż一二四");
}

#[test]
fn fallbacks_fill_gaps_in_order_on_one_baseline_and_the_built_in_font_comes_last() {
    let with = |settings| {
        let game = game("f.bdf", bdf(&GLYPHS[..1]), settings).with("fonts/wrong.bdf", bdf(&[('j', "#"), ('F', "#")]));
        game.with("fonts/rest.ttf", pixel_ttf(&GLYPHS[1..], 1024, |pixels| 128 * pixels))
    };
    assert_eq!(drawn(with("fallback = ['rest', 'wrong']"), "Fj星"), EXPECTED);
    assert_eq!(drawn(with("fallback = 'rest'\nsize = 16"), "Fj星"), doubled(&EXPECTED));
    assert_eq!(
        drawn(with(""), "Fг")[1..7].join(" "),
        "####.#####. #....#..... ###..#..... #....#..... #....#..... ..........."
    );
    with("fallback = 'rust'").fails(&["cart.toml:3:12", "the nearest is \"rest\""]);
}

#[test]
fn one_file_serves_several_fonts_each_with_its_own_spacing() {
    let cart = game("a.bdf", bdf(GLYPHS), "file = 'a'\nspacing = 2\nspace = 1\nline_height = 12").cart();
    let figures = |name: &str| {
        let font = &cart.fonts[name];
        (font.glyphs[&'F'].advance, font.glyphs[&' '].advance, font.line_height, cart.glyph_offsets[name][&'F'])
    };
    assert_eq!([figures("a"), figures("f")], [(5, 6, 8, [0, 1]), (7, 1, 12, [0, 3])]);
}

#[test]
fn a_character_that_no_font_has_gets_a_warning() {
    let lacking = |settings| game("f.bdf", bdf(&GLYPHS[..1]), settings);
    assert!(lacking("").warnings().starts_with("game/fonts/f.bdf has no glyphs for 星: "));
    assert_eq!(lacking("").with("fonts/g.bdf", bdf(GLYPHS)).warnings(), "");
    assert_eq!(lacking("characters = 'F'").warnings(), "");
    assert!(lacking("characters = 'F月'").warnings().contains("has no glyphs for 月: "));
}

#[test]
fn a_bdf_file_reads_the_same_however_it_was_saved() {
    let clean = bdf(GLYPHS);
    let expected = game("f.bdf", &clean, "").bytes();
    let commented = clean.replace("FONT test", "COMMENT \u{1}").replace("ENDCHAR", "COMMENT x\nENDCHAR");
    let in_latin_1 = Vec::from_iter(commented.bytes().map(|byte| if byte == 1 { 0xA9 } else { byte }));
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{}", clean.trim_end()),
        clean.replace(' ', " \t").replace('\n', " \n\n  "),
        clean.replace("F0\n", "f000\n"),
        clean.replace("ENDFONT", "STARTCHAR x\nENCODING -1 70\nDWIDTH 1 0\nBBX 0 0 0 0\nBITMAP\n00\nENDCHAR\nENDFONT"),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([in_latin_1]) {
        assert!(game("f.bdf", &file, "").bytes() == expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_bad_font_or_setting_is_named() {
    let good = bdf(GLYPHS);
    for (from, to, words) in [
        ("STARTFONT", "START", "f.bdf:1:1: a BDF font starts with STARTFONT"),
        ("BBX 4 6 0 -1", "BBX 4 6", "f.bdf:13:1: BBX needs 4 whole numbers"),
        ("BBX 4 6", "BBX 4 7", "f.bdf:21:1: this glyph has 6 rows, and its BBX says 7"),
        ("F0\n", "F\n", "f.bdf:15:1: a row of 4 pixels needs 2 hex digits"),
        ("ENDFONT", "", "ends before its ENDFONT"),
        ("ISO10646", "KOI8", "numbered in KOI8-1"),
        ("72 72", "72 72 4", "shades of grey"),
    ] {
        let message = game("f.bdf", good.replacen(from, to, 1), "").build().result.unwrap_err().to_string();
        assert!(message.contains(words) && message.matches("f.bdf").count() == 1, "{message}");
    }
    game("f.bdf", bdf(&[('F', &"#".repeat(1024))]), "").cart();
    game("f.bdf", bdf(&[('F', &"#".repeat(1025))]), "").fails(&["f.bdf", "its glyph for 'F'", "limit is 1024"]);
    game("f.ttf", &good, "").fails(&["fonts/f.ttf", "not a TrueType or OpenType font"]);
    game("f.ttf", &round_font()[..140], "").fails(&["fonts/f.ttf", "cut short"]);
    game("f.ttf", round_font(), &format!("size = {MAX_FONT_SIZE}")).cart();
    game("f.ttf", round_font(), "size = 257").fails(&["cart.toml:3:8", "from 1 to 256"]);
    game("g.ttf", round_font(), "").fails(&["cart.toml:2:7", "no font in fonts/ is named \"f\"; the nearest is \"g\""]);
    game("f.ttf", round_font(), "size = 8\ngrid = [8, 8]").fails(&["`size` is for a file in fonts/"]);
    game("f.ttf", round_font(), "fallback = 3").fails(&["a font's name, or a list of them"]);
    game("f.ttf", round_font(), "").with("fonts/f.bdf", good).fails(&["are both named \"f\""]);
}
