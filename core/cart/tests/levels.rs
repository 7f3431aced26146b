//! The level codes in a cart's metadata.

use everett_cart::Cart;
use everett_cart::limits::MAX_METADATA_BYTES;

#[test]
fn featured_and_starting_levels_come_back_from_the_file() {
    let mut cart = Cart::new("Hi", "");
    cart.metadata.featured = vec!["A05".into(), "AAX5-Z".into()];
    cart.metadata.level = Some("BAX5-F".into());
    assert_eq!(Cart::from_bytes(&cart.to_bytes().unwrap()).unwrap(), cart);
}

#[test]
fn codes_may_fill_the_metadata_and_no_more() {
    let room = MAX_METADATA_BYTES - r#"{"title":"Hi","ram":2,"seed":0,"mouse":false,"level":""}"#.len();
    let mut cart = Cart::new("Hi", "");
    cart.metadata.level = Some("A".repeat(room));
    assert_eq!(Cart::from_bytes(&cart.to_bytes().unwrap()).unwrap(), cart);
    cart.metadata.level = Some("A".repeat(room + 1));
    assert!(cart.to_bytes().unwrap_err().to_string().contains("level codes"));
}
