use everett_video::atlas::{ATLAS_SIZE, CacheCounters, Viewer};
use everett_video::{Image, Picture, SpriteInfo};

use crate::{extent, numbered_scene};

const HIT: [u8; 3] = [0x30, 0xE0, 0x60];
const MISS: [u8; 3] = [0xFF, 0xD0, 0x30];
const EVICTION: [u8; 3] = [0xFF, 0x40, 0x40];

fn atlas_pixels(viewer: &Viewer) -> Vec<[u8; 3]> {
    let rgb = viewer.to_rgb();
    assert_eq!(rgb.len(), Viewer::WIDTH * Viewer::HEIGHT * 3);
    rgb.as_chunks().0[..ATLAS_SIZE * ATLAS_SIZE].to_vec()
}

#[test]
fn a_sprite_is_shown_whole_and_in_its_colours() {
    let (mut scene, mut viewer) = (numbered_scene(), Viewer::new());
    let index = |i: usize| (i * 7 % 15 + 1) as u8;
    let sprite = scene.art.push(Image::new(20, 20, &(0..400).map(index).collect::<Vec<_>>(), 0).unwrap());
    scene.sprites = vec![SpriteInfo::new(sprite, 50.0, 50.0).with_palette(2)];
    viewer.observe(&scene.frame());
    let pixels = atlas_pixels(&viewer);
    assert!((0..400).all(|i| pixels[i / 20 * ATLAS_SIZE + i % 20] == [0, 0, 32 + index(i)]));

    let mut picture = Picture::new();
    viewer.overlay(&mut picture);
    assert_eq!(picture.pixel(245, 0), u32::from(32 + index(5)));
    assert_eq!(extent(&picture).unwrap()[..3], [244, 0, 204]);
}

#[test]
fn the_last_frames_hits_misses_and_evictions_are_marked_and_counted() {
    let (mut scene, mut viewer) = (numbered_scene(), Viewer::new());
    let quarters: Vec<_> = (0..5).map(|_| scene.add_image(512, 512, 15)).collect();
    let mut marks = |drawn: &[usize]| {
        scene.sprites = drawn.iter().map(|&n| SpriteInfo::new(quarters[n], 9.0, 9.0)).collect();
        viewer.observe(&scene.frame());
        let pixels = atlas_pixels(&viewer);
        [HIT, MISS, EVICTION].map(|mark| pixels.iter().filter(|&&pixel| pixel == mark).count() / 1023)
    };
    assert_eq!([marks(&[0, 1, 2]), marks(&[0, 3]), marks(&[0, 3, 4])], [[0, 3, 0], [1, 1, 0], [2, 0, 1]]);
    assert_eq!(viewer.counters(), CacheCounters { hits: 3, misses: 5, evictions: 1 });
}
