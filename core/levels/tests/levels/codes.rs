//! The frozen format of level codes.

use everett_console::limits::*;
use everett_levels::limits::*;
use everett_levels::{BigUint, Code, CodeError};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("../../docs/{name}.md")).unwrap()
}

fn samples() -> impl Iterator<Item = Code> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..100).map(move |length| {
        let bytes: Vec<u8> = (0..length / 3).map(|_| random.u8(..)).collect();
        Code::new(random.u32(1..50), BigUint::from_bytes_le(&bytes)).unwrap()
    })
}

#[test]
fn the_codes_in_the_specification_are_written_and_read() {
    let page = page("internals/level-codes");
    let rows = page.lines().skip_while(|line| *line != "| version | number | code |").skip(2);
    let rows: Vec<Vec<&str>> = rows.map_while(|row| Some(row.strip_prefix("| ")?.split(" | ").collect())).collect();
    assert_eq!(rows.len(), 6);
    for row in rows {
        let code = Code::new(row[0].parse().unwrap(), row[1].parse::<BigUint>().unwrap()).unwrap();
        assert_eq!(format!("`{code}` |"), row[2]);
        assert_eq!(code.to_string().parse(), Ok(code));
    }
}

#[test]
fn a_code_is_read_however_it_is_typed() {
    for code in samples() {
        let text = code.to_string();
        let sloppy =
            format!("\u{FEFF} {}\r\n", text.to_lowercase().replace('-', " – ").replace('0', "O").replace('1', "l"));
        for typed in [sloppy, text.replace('-', "").replace('1', "I").replace('0', "o"), text] {
            assert_eq!(typed.parse().as_ref(), Ok(&code), "{typed}");
        }
    }
}

#[test]
fn every_wrong_character_and_every_swap_of_neighbours_is_caught() {
    for code in samples() {
        let right = code.to_string().replace('-', "").into_bytes();
        let assert_caught = |typed: Vec<u8>| {
            assert!(typed == right || str::from_utf8(&typed).unwrap().parse::<Code>().is_err(), "{code}: {typed:?}");
        };
        for place in 0..right.len() {
            for &symbol in b"0123456789ABCDEFGHJKMNPQRSTVWXYZ" {
                assert_caught([&right[..place], &[symbol], &right[place + 1..]].concat());
            }
            let mut swapped = right.clone();
            swapped.swap(place, place.saturating_sub(1));
            assert_caught(swapped);
        }
    }
}

#[test]
fn a_level_has_only_one_code() {
    let symbols = || "0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars();
    for body in ["A00", "A01", "ZA", "ZZ", "Z00"] {
        assert!(symbols().all(|check| format!("{body}{check}").parse::<Code>().is_err()), "{body}");
    }
}

#[test]
fn what_is_not_a_code_is_told_why() {
    let cases = [
        (" - ", CodeError::TooShort),
        ("A0", CodeError::TooShort),
        ("AU5", CodeError::Character('U')),
        ("Aé5", CodeError::Character('é')),
        ("105", CodeError::NoVersion),
        ("A06", CodeError::Mistake),
    ];
    for (text, error) in cases {
        assert_eq!(text.parse::<Code>(), Err(error));
    }
    assert_eq!("A".repeat(1 << 20).parse::<Code>(), Err(CodeError::TooLarge));
}

#[test]
fn versions_and_numbers_reach_their_limits_and_no_further() {
    let past = BigUint::from(1u32) << MAX_BIG_BITS;
    let last = Code::new(MAX_VERSIONS, &past - 1u32).unwrap();
    assert_eq!(last.to_string().parse(), Ok(last));
    assert_eq!(Code::new(1, past), Err(CodeError::TooLarge));
    assert_eq!([0, MAX_VERSIONS + 1].map(|version| Code::new(version, 0u32)), [const { Err(CodeError::Version) }; 2]);
}

#[test]
fn the_limits_in_the_manual_are_the_real_ones() {
    let figures = page("levels").replace(',', "");
    macro_rules! assert_listed {
        ($($limit:ident)*) => {$(assert!(figures.contains(&format!("| `{}` | {} |", stringify!($limit), $limit)));)*};
    }
    assert_listed!(MAX_BIG_BITS MAX_DEP_HEADS MAX_VERSIONS DECK_BYTES MAX_LEVEL_BYTES MAX_CALLBACK_FRAMES);
}
