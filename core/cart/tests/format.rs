//! Carts survive the trip through a file, and no other file gets past the reader.

use everett_cart::limits::*;
use everett_cart::{Binding, Cart, Error, Image, Library, MAGIC, Metadata, Sprite};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use xxhash_rust::xxh3::xxh3_64;

const HEADER_BYTES: usize = 24;

type Sections = Vec<([u8; 4], Vec<u8>)>;

fn image(width: u16, height: u16) -> Image {
    Image { width, height, palette: 0, texels: vec![1; usize::from(width) * usize::from(height)] }
}

fn sample() -> Cart {
    let mut cart = Cart::new("Hi", "print(1)");
    cart.palettes.push([[1, 2, 3, 255]; 16]);
    cart.sprites.insert("dot".into(), Sprite { frames: vec![image(2, 1)] });
    cart
}

/// The sections of [`sample`], written out from the specification.
fn sample_sections() -> Sections {
    vec![
        (*b"META", br#"{"title":"Hi","ram":2,"seed":0,"mouse":false}"#.to_vec()),
        (*b"CODE", b"\x08main.lua\x08\0\0\0print(1)".to_vec()),
        (*b"PALS", [1, 2, 3, 255].repeat(16)),
        (*b"SPRS", b"\x03dot\x01\0\x02\0\x01\0\0\0\x01\x01".to_vec()),
    ]
}

fn packed(tag: &[u8; 4], unpacked_length: usize, block: &[u8]) -> Vec<u8> {
    [tag, &(unpacked_length as u32).to_le_bytes(), &(block.len() as u32).to_le_bytes(), block].concat()
}

fn body_of(sections: &Sections) -> Vec<u8> {
    sections.iter().flat_map(|(tag, bytes)| packed(tag, bytes.len(), &lz4_flex::block::compress(bytes))).collect()
}

/// Puts a correct header in front of any body.
fn sealed(body: &[u8]) -> Vec<u8> {
    let length = (HEADER_BYTES + body.len()) as u32;
    [&MAGIC[..], &[2, 0, 0, 0], &length.to_le_bytes(), &xxh3_64(body).to_le_bytes(), body].concat()
}

fn read_edited(edit: impl FnOnce(&mut Sections)) -> Result<Cart, Error> {
    let mut sections = sample_sections();
    edit(&mut sections);
    Cart::from_bytes(&sealed(&body_of(&sections)))
}

fn round_trip_edited(edit: impl FnOnce(&mut Cart)) -> Result<Cart, Error> {
    let mut cart = sample();
    edit(&mut cart);
    Ok(Cart::from_bytes(&cart.to_bytes()?).expect("what was written can be read"))
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, reason: &str) {
    let message = result.err().expect("should be refused").to_string();
    assert!(message.contains(reason), "{message}");
}

#[test]
fn the_writer_follows_the_specification() {
    let file = sample().to_bytes().unwrap();
    let mut body = Vec::new();
    for (tag, contents) in sample_sections() {
        let rest = &file[HEADER_BYTES + body.len()..];
        let block = &rest[12..][..u32::from_le_bytes(rest[8..12].try_into().unwrap()) as usize];
        assert_eq!(lz4_flex::block::decompress(block, contents.len()).unwrap(), contents);
        body.extend(packed(&tag, contents.len(), block));
    }
    assert_eq!(file, sealed(&body));
}

#[test]
fn the_identity_is_the_hash_of_the_uncompressed_sections() {
    let framed = sample_sections()
        .into_iter()
        .flat_map(|(tag, bytes)| [&tag[..], &(bytes.len() as u32).to_le_bytes(), &bytes].concat());
    assert_eq!(sample().identity(), xxh3_64(&framed.collect::<Vec<_>>()));
}

fn small_library() -> Library {
    let natives = vec![Binding { lua_name: "a.b".into(), native: "c".into() }];
    Library { natives, names: vec!["x".into()], files: vec![("/f".into(), ";".into())] }
}

#[test]
fn a_library_follows_the_specification_and_is_part_of_the_identity() {
    let contents = b"\x01\0\0\0\x03\0\0\0a.b\x01\0\0\0c\x01\0\0\0\x01\0\0\0x\x01\0\0\0\x02\0\0\0/f\x01\0\0\0;";
    let cart = read_edited(|sections| sections.push((*b"LIBR", contents.to_vec()))).unwrap();
    assert_eq!(cart.library, small_library());
    assert_ne!(cart.identity(), sample().identity());
}

#[test]
fn a_library_may_have_4_mib_and_no_more() {
    let with = |size: usize| round_trip_edited(|cart| cart.library.names = vec!["x".repeat(size - 1)]);
    assert!(with(MAX_LIBRARY_BYTES).is_ok());
    assert_refused(with(MAX_LIBRARY_BYTES + 1), "bytes of library");
}

#[test]
fn a_cart_of_format_1_gets_the_library_of_its_release_and_keeps_its_identity() {
    let as_format_1 = |cart: &Cart| {
        let mut file = cart.to_bytes().unwrap();
        file[8] = 1;
        Cart::from_bytes(&file)
    };
    let old = as_format_1(&sample()).unwrap();
    assert_eq!(xxh3_64(include_bytes!("../src/format1.lz4")), 0x15A5_8D10_4737_6E0D, "nobody edits that file");
    assert_eq!((old.library.natives.len(), old.library.files.len()), (98, 29));
    assert_eq!(old.identity(), sample().identity());
    assert_eq!(Cart::from_bytes(&old.to_bytes().unwrap()).unwrap(), old);

    let rebuilt = Cart { library: small_library(), ..sample() };
    assert_eq!(rebuilt.matching(old.identity()).as_deref(), Some(&old));
    assert_eq!(rebuilt.matching(rebuilt.identity()).as_deref(), Some(&rebuilt));
    assert_eq!(rebuilt.matching(1), None);
    assert_refused(as_format_1(&rebuilt), "format 1 cannot have a library");
}

#[test]
fn each_kind_of_bad_file_gets_its_own_reason() {
    let file = sample().to_bytes().unwrap();
    let with = |offset: usize, byte: u8| Cart::from_bytes(&[&file[..offset], &[byte], &file[offset + 1..]].concat());
    assert_eq!(Cart::from_bytes(b"GIF89a"), Err(Error::NotACart));
    assert_eq!(Cart::from_bytes(b"\x89PNG\r\n\x1a\n"), Err(Error::TruncatedPicture));
    assert_eq!(with(8, 3), Err(Error::NewerVersion(3)));
    assert_refused(with(8, 0), "damaged: the header gives version 0");
    assert_refused(with(40, 0xff), "damaged: its checksum does not match");
    assert_refused(Cart::from_bytes(&[&file[..], b"\n"].concat()), "damaged: the header gives");
}

#[test]
fn later_additions_are_skipped_if_optional_and_refused_if_not() {
    assert_eq!(read_edited(|sections| sections.insert(1, (*b"labl", vec![7; 9]))), Ok(sample()));
    assert_eq!(read_edited(|sections| drop(sections[0].1.splice(1..1, *br#""author":["A"],"#))), Ok(sample()));
    assert_eq!(read_edited(|sections| sections.push((*b"FILM", vec![]))), Err(Error::NewerSection("FILM".into())));
}

#[test]
fn malformed_sections_are_refused() {
    assert_refused(read_edited(|sections| drop(sections.remove(2))), "exactly one PALS");
    assert_refused(read_edited(|sections| sections.push(sections[1].clone())), "exactly one CODE");
    assert_refused(read_edited(|sections| sections[0].0 = *b"M\0TA"), "not letters and digits");
    assert_refused(read_edited(|sections| sections[0].1 = b"{}".to_vec()), "missing field `title`");
    assert_refused(read_edited(|sections| sections[1].1.extend_from_within(..)), "twice or out of order");
    assert_refused(read_edited(|sections| sections[1].1[1] = 0xff), "not UTF-8");
    assert_refused(read_edited(|sections| sections[2].1.push(0)), "palette ends early");
    assert_refused(read_edited(|sections| sections[3].1.truncate(13)), "its art ends early");
    assert_refused(read_edited(|sections| sections[3].1[13] = 16), "needs 2 palettes, and the cart has 1");
}

#[test]
fn carts_that_break_a_rule_are_not_written() {
    assert_refused(round_trip_edited(|cart| cart.sources.clear()), "no main.lua");
    assert_refused(round_trip_edited(|cart| cart.metadata.title = "\x1b[2J".into()), "control character");
    for path in ["../a.lua", "/a.lua", "a\\b.lua", "a.txt", ""] {
        assert_refused(round_trip_edited(|cart| drop(cart.sources.insert(path.into(), vec![]))), "has a name that");
    }
    let with_frames = |frames| round_trip_edited(|cart| drop(cart.sprites.insert("a".into(), Sprite { frames })));
    assert_refused(with_frames(vec![]), "no frames");
    assert_refused(with_frames(vec![image(0, 1)]), "each side must be from 1");
    assert_refused(with_frames(vec![Image { width: 3, ..image(2, 2) }]), "is 3x2 but has 4 texels");
}

#[test]
fn each_limit_allows_its_value_and_refuses_one_more() {
    fn add_frames(cart: &mut Cart, frames: Vec<Image>) {
        cart.sprites.insert("more".into(), Sprite { frames });
    }
    type Fill = fn(&mut Cart, usize);
    let limits: [(usize, Fill); 8] = [
        (MAX_NAME_BYTES, |cart, n| cart.metadata.title = "t".repeat(n)),
        (MAX_NAME_BYTES, |cart, n| drop(cart.sprites.insert("s".repeat(n), Sprite { frames: vec![image(1, 1)] }))),
        (MAX_SOURCES, |cart, n| cart.sources.extend((1..n).map(|i| (format!("{i}.lua"), vec![])))),
        (MAX_PALETTES, |cart, n| cart.palettes.resize(n, Default::default())),
        (MAX_IMAGES, |cart, n| add_frames(cart, vec![image(1, 1); n - 1])),
        (MAX_IMAGE_SIDE.into(), |cart, n| add_frames(cart, vec![image(n as u16, 1)])),
        (MAX_IMAGE_SIDE.into(), |cart, n| add_frames(cart, vec![image(1, n as u16)])),
        (MAX_RAM_MIB as usize, |cart, n| cart.metadata.ram_mib = n as u32),
    ];
    for (limit, fill) in limits {
        round_trip_edited(|cart| fill(cart, limit)).unwrap();
        assert_refused(round_trip_edited(|cart| fill(cart, limit + 1)), &limit.to_string());
    }
}

#[test]
fn ram_is_a_power_of_two_from_2_to_256() {
    let allowed: Vec<u32> = (0..=1024).filter(|&mib| Metadata::check_ram(mib).is_ok()).collect();
    assert_eq!(allowed, [2, 4, 8, 16, 32, 64, 128, 256]);
}

#[test]
fn a_file_may_have_64_mib_and_no_more() {
    let body = body_of(&sample_sections());
    let padded_to = |length: usize| {
        let padding = vec![0; length - HEADER_BYTES - body.len() - 12];
        Cart::from_bytes(&sealed(&[&body[..], &packed(b"fill", 0, &padding)].concat()))
    };
    assert_eq!(padded_to(MAX_FILE_BYTES), Ok(sample()));
    assert_refused(padded_to(MAX_FILE_BYTES + 1), "the limit is 67108864");
}

#[test]
fn a_section_cannot_claim_more_than_the_limit_or_than_its_block_could_hold() {
    let claiming = |length| Cart::from_bytes(&sealed(&packed(b"META", length, &[0])));
    assert_refused(claiming(MAX_UNPACKED_BYTES), "does not decompress");
    assert_refused(claiming(MAX_UNPACKED_BYTES + 1), "before compression, and the limit is 268435456");
}

#[test]
fn the_most_compressible_image_is_not_taken_for_a_bomb() {
    let blank = Sprite { frames: vec![image(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)] };
    let cart = round_trip_edited(|cart| drop(cart.sprites.insert("dot".into(), blank.clone()))).unwrap();
    assert!(cart.sprites["dot"] == blank);
}

fn any_image() -> impl Strategy<Value = Image> {
    (1..6u16, 1..6u16, 0..2u16).prop_flat_map(|(width, height, palette)| {
        vec(0..32u8, usize::from(width * height)).prop_map(move |texels| Image { width, height, palette, texels })
    })
}

prop_compose! {
    fn any_cart()(
        (title, ram_power, seed, mouse) in ("\\PC{1,12}", 1..=8u32, any::<u64>(), any::<bool>()),
        main in vec(any::<u8>(), 0..60),
        modules in btree_map("([a-zé ]{1,4}/)?[a-z]{1,3}\\.lua", vec(any::<u8>(), 0..20), 0..4),
        palettes in vec(any::<everett_cart::Palette>(), 3..5),
        sprites in btree_map("[a-zé ]{1,6}", vec(any_image(), 1..4).prop_map(|frames| Sprite { frames }), 0..4),
    ) -> Cart {
        let metadata = Metadata { ram_mib: 1 << ram_power, seed, mouse, ..Metadata::new(title) };
        let mut cart = Cart { metadata, palettes, sprites, ..Cart::new("", main) };
        cart.sources.extend(modules);
        cart
    }
}

fn corrupt(bytes: &mut [u8], edits: &[(Index, u8)]) {
    for (place, byte) in edits {
        *place.get_mut(bytes) = *byte;
    }
}

/// A corrupted cart may still be a cart, but then it is a sound one.
fn assert_refused_or_sound(result: Result<Cart, Error>) {
    if let Ok(cart) = result {
        assert_eq!(Cart::from_bytes(&cart.to_bytes().unwrap()), Ok(cart));
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_cart_comes_back_from_its_file(cart in any_cart()) {
        prop_assert_eq!(Cart::from_bytes(&cart.to_bytes().unwrap()), Ok(cart));
    }

    #[test]
    fn every_truncation_is_called_one(cart in any_cart()) {
        let file = cart.to_bytes().unwrap();
        for actual in 0..file.len() {
            let expected = if actual < HEADER_BYTES { HEADER_BYTES } else { file.len() };
            prop_assert_eq!(Cart::from_bytes(&file[..actual]), Err(Error::Truncated { expected, actual }));
        }
    }

    #[test]
    fn a_flipped_bit_is_noticed_anywhere(cart in any_cart(), bit in 0..8) {
        let mut file = cart.to_bytes().unwrap();
        for offset in 0..file.len() {
            file[offset] ^= 1u8 << bit;
            prop_assert!(Cart::from_bytes(&file).is_err());
            file[offset] ^= 1u8 << bit;
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn corrupt_blocks_with_a_repaired_checksum_never_panic(cart in any_cart(), edits in vec(any::<(Index, u8)>(), 1..5)) {
        let mut body = cart.to_bytes().unwrap().split_off(HEADER_BYTES);
        corrupt(&mut body, &edits);
        assert_refused_or_sound(Cart::from_bytes(&sealed(&body)));
    }

    #[test]
    fn corrupt_contents_in_sound_blocks_never_panic(section in 0..4usize, edits in vec(any::<(Index, u8)>(), 1..4)) {
        assert_refused_or_sound(read_edited(|sections| corrupt(&mut sections[section].1, &edits)));
    }
}
