use everett_video::{DamagedPicture, Picture};

use crate::draw;

fn noise() -> Picture {
    let mut rng = fastrand::Rng::with_seed(1);
    Picture::from_fn(|_, _| rng.u32(..))
}

#[test]
fn the_hash_is_xxh3_of_the_rgb_bytes_top_row_first() {
    let picture = Picture::from_fn(|x, y| if (x, y) == (2, 1) { 0xFF11_2233 } else { 0 });
    let mut bytes = vec![0; 448 * 252 * 3];
    bytes[450 * 3..][..3].copy_from_slice(&[0x11, 0x22, 0x33]);
    assert!(picture.to_rgb() == bytes);
    assert_eq!(picture.hash(), xxhash_rust::xxh3::xxh3_64(&bytes));
    assert_eq!(picture.xrgb()[450], 0x11_2233);
}

#[test]
fn a_packed_picture_unpacks_to_itself() {
    let mut scene = everett_video::scenes::Scene::with_varied_art(1);
    scene.add_random_sprites(50);
    let sprites = scene.sprites.clone();
    let short_runs = Picture::from_fn(|x, y| ((x + y) / 2 % 3) as u32 * 0x400000);
    for picture in [Picture::new(), noise(), short_runs, draw(&mut scene, &sprites)] {
        assert_eq!(Picture::unpack(&picture.pack()), Ok(picture));
    }
}

#[test]
fn a_plain_picture_packs_small_and_noise_takes_four_bytes_a_pixel() {
    assert!(Picture::from_fn(|_, y| y as u32 / 50 * 0x203040).pack().len() < 2000);
    assert!(noise().pack().len() <= 448 * 252 * 4 + 22);
}

#[test]
fn a_cut_or_resized_packed_picture_is_refused() {
    let packed = noise().pack();
    for length in [0, 3, 14, 1000, packed.len() - 1] {
        assert_eq!(Picture::unpack(&packed[..length]), Err(DamagedPicture));
    }
    for header_byte in 0..13 {
        let mut damaged = packed.clone();
        damaged[header_byte] ^= 7;
        assert_eq!(Picture::unpack(&damaged), Err(DamagedPicture));
    }
}

#[test]
fn garbage_behind_a_good_header_is_refused_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut packed = Picture::new().pack();
        packed.resize(rng.usize(14..40_000), 0);
        rng.fill(&mut packed[14..]);
        assert_eq!(Picture::unpack(&packed), Err(DamagedPicture));
    }
}
