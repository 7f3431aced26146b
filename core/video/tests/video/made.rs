use everett_video::atlas::Batcher;
use everett_video::{MAX_EXPANSION, MAX_FILL_COST, Picture, SoftwareRenderer, SpriteInfo, made};

use crate::{draw, extent, numbered_scene, rows};

#[test]
fn a_made_image_is_drawn_as_any_other_until_it_is_dropped() {
    let mut scene = numbered_scene();
    let sprite = scene.make_image(3, 1, &[1, 2, 200], 0);
    let flipped = SpriteInfo::new(sprite, 9.0, 9.0).with_scale(-1.0, 2.0);
    assert_eq!(rows(&draw(&mut scene, &[flipped])), [[200, 2, 1]; 2]);
    assert_eq!((made::number_of(sprite), made::image_size(&scene.made[0])), (Some(0), Some([3, 1])));
    scene.made.clear();
    assert_eq!(extent(&draw(&mut scene, &[flipped])), None);
}

#[test]
fn a_batch_is_its_members_moved_and_coloured_on_its_own_layer() {
    let mut scene = numbered_scene();
    let dot = |x, color| SpriteInfo::rect(x, 0.0, 1.0, 1.0, color);
    let batch = scene.make_batch(&[dot(0.0, 9).with_layer(7), dot(0.0, 200), SpriteInfo::circle(1.0, 0.0, 0.0, 100)]);
    let drawn = SpriteInfo::new(batch, 30.0, 40.0).with_layer(2);
    let picture = draw(&mut scene, &[dot(0.0, 0), drawn.with_alpha(0.0), drawn]);
    assert_eq!((extent(&picture), rows(&picture)), (Some([30, 40, 2, 1]), vec![vec![200, 100]]));
    assert_eq!(rows(&draw(&mut scene, &[drawn.with_tint(0x80).with_flash(3)])), [[103, 53]]);
    assert_eq!(draw(&mut scene, &[drawn.with_alpha(0.5)]).pixel(31, 40), 50);
    assert_eq!(rows(&draw(&mut scene, &[SpriteInfo { y: 40, ..dot(30.0, 5) }.with_layer(3), drawn])), [[5, 100]]);
}

#[test]
fn a_batch_that_holds_itself_is_drawn_once() {
    let mut scene = numbered_scene();
    let batch = scene.make_batch(&[SpriteInfo::rect(0.0, 0.0, 1.0, 1.0, 7), SpriteInfo::new(made::batch(0), 1.0, 0.0)]);
    assert_eq!(rows(&draw(&mut scene, &[SpriteInfo::new(batch, 0.0, 0.0)])), [[7]]);
}

#[test]
fn a_frame_may_expand_to_the_limit_and_not_one_member_more() {
    let mut scene = numbered_scene();
    let off_screen = SpriteInfo::rect(-9.0, 0.0, 1.0, 1.0, 7);
    let (many, one) = (scene.make_batch(&[off_screen; 1024]), scene.make_batch(&[off_screen]));
    scene.sprites = vec![SpriteInfo::new(many, 0.0, 0.0); MAX_EXPANSION / 1024];
    assert_eq!(scene.frame().fill_cost(), 0);
    scene.sprites.push(SpriteInfo::new(one, 20.0, 0.0));
    assert!(scene.frame().fills_more_than(MAX_FILL_COST));
    let mut picture = Picture::new();
    SoftwareRenderer::new().render(&scene.frame(), &mut picture);
    assert_eq!(extent(&picture), None);
}

#[test]
fn damaged_bytes_never_upset_a_renderer() {
    let (mut scene, mut rng) = (numbered_scene(), fastrand::Rng::with_seed(1));
    let (mut renderer, mut batcher, mut picture) = (SoftwareRenderer::new(), Batcher::new(), Picture::new());
    let sound = made::pack_image(12, 8, &[200; 96], 0).unwrap();
    let mut shown = 0;
    for _ in 0..500 {
        let mut bytes = sound.clone();
        bytes[rng.usize(..20)] = rng.u8(..) >> rng.u8(..8);
        bytes.truncate(rng.usize(..sound.len() * 5));
        scene.made = vec![bytes];
        scene.sprites = [made::image(0), made::batch(0)].map(|sprite| SpriteInfo::new(sprite, 50.0, 50.0)).to_vec();
        renderer.render(&scene.frame(), &mut picture);
        batcher.for_each_batch(&scene.frame(), |_| shown += 1).unwrap();
    }
    assert!((200..450).contains(&shown), "{shown}");
}

#[test]
fn a_made_image_drawn_every_frame_is_loaded_once_while_thousands_stream_past() {
    let (mut scene, mut batcher) = (numbered_scene(), Batcher::new());
    for frame in 0..20u32 {
        scene.made.clear();
        let numbers = (0..1000).map(|i| if i == 0 { u32::MAX } else { frame * 1000 + i });
        let sprites = numbers.map(|n| SpriteInfo::new(scene.make_image(4, 1, &n.to_le_bytes(), 0), 9.0, 9.0));
        scene.sprites = sprites.collect();
        batcher.for_each_batch(&scene.frame(), |_| {}).unwrap();
    }
    assert_eq!((batcher.counters().hits, batcher.counters().misses), (19, 20 * 999 + 1));
    assert!(batcher.counters().evictions > 0);
}
