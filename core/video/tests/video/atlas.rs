//! The cache's behaviour. That its texels are right is for the GL renderer's tests to show.

use std::collections::VecDeque;

use everett_video::SpriteInfo;
use everett_video::atlas::{Batcher, CELL_COUNT, CacheCounters, MAX_CELLS_A_FRAME, MAX_EXTRA_INSTANCES, TooMuchArt};
use everett_video::scenes::Scene;

struct Rig {
    scene: Scene,
    batcher: Batcher,
}

impl Rig {
    fn new() -> Self {
        Self { scene: Scene::empty(1), batcher: Batcher::new() }
    }

    fn images(&mut self, count: usize, side: u32) -> Vec<u32> {
        (0..count).map(|_| self.scene.add_image(side, side, 15)).collect()
    }

    /// Draws the sprites translucent, so that none hides another, and gives the batches and the misses.
    fn try_frame(&mut self, sprites: &[u32]) -> Result<(usize, u64), TooMuchArt> {
        self.scene.sprites = sprites.iter().map(|&n| SpriteInfo::new(n, 99.0, 99.0).with_alpha(0.5)).collect();
        let (mut batches, before) = (0, self.batcher.counters().misses);
        self.batcher.for_each_batch(&self.scene.frame(), |_| batches += 1)?;
        Ok((batches, self.batcher.counters().misses - before))
    }

    fn frame(&mut self, sprites: &[u32]) -> (usize, u64) {
        self.try_frame(sprites).unwrap()
    }
}

#[test]
fn a_sprite_is_counted_once_a_frame_however_often_it_is_drawn() {
    let mut rig = Rig::new();
    let sprites = rig.images(2, 16).repeat(50);
    assert_eq!([rig.frame(&sprites), rig.frame(&sprites), rig.frame(&[])], [(1, 2), (1, 0), (0, 0)]);
    assert_eq!(rig.batcher.counters(), CacheCounters { hits: 2, misses: 2, evictions: 0 });
}

#[test]
fn the_least_recently_used_go_first_whatever_their_sizes() {
    let (mut rig, mut rng) = (Rig::new(), fastrand::Rng::with_seed(1));
    let sizes: Vec<_> = (0..80).map(|_| (rng.u32(1..350), rng.u32(1..350), rng.bool())).collect();
    for &(width, height, many) in &sizes {
        rig.scene.add_image(width, height, if many { 255 } else { 15 });
    }
    let cells = |&sprite: &u32| {
        let (width, height, many) = sizes[sprite as usize];
        ((width << u32::from(many)).div_ceil(8) * height.div_ceil(8)) as usize
    };

    let (mut model, mut evictions) = (VecDeque::new(), 0);
    for _ in 0..1500 {
        let sprite = rng.u32(..80).min(rng.u32(..80));
        let is_miss = !model.contains(&sprite);
        model.retain(|&other| other != sprite);
        model.push_front(sprite);
        while model.iter().map(cells).sum::<usize>() > CELL_COUNT {
            model.pop_back();
            evictions += 1;
        }
        assert_eq!(rig.frame(&[sprite]), (1, is_miss.into()));
    }
    assert!(evictions > 500);
    assert_eq!(rig.batcher.counters().evictions, evictions);
}

#[test]
fn art_that_exactly_fills_a_churned_atlas_is_one_batch_and_one_cell_more_is_two() {
    let mut rig = Rig::new();
    let small = rig.images(CELL_COUNT, 8);
    assert_eq!(rig.frame(&small), (1, CELL_COUNT as u64));
    // Every other cell stays in use, so that no two free ones are neighbours.
    let mut sprites: Vec<u32> = small.iter().copied().step_by(2).collect();
    sprites.extend(rig.images(2, 512));
    assert_eq!(rig.frame(&sprites), (1, 2));
    sprites.push(small[1]);
    assert_eq!(rig.frame(&sprites).0, 2);
}

#[test]
fn a_sprite_drawn_every_frame_is_loaded_once_however_much_streams_past() {
    // The atlas holds 64 of these, so the later rates overflow it within every frame.
    for per_frame in [5, 60, 70, 200] {
        let mut rig = Rig::new();
        let (ships, stream) = (rig.images(3, 100), rig.images(per_frame * 8, 128));
        rig.frame(&ships);
        for passing in stream.chunks(per_frame) {
            let (early, late) = passing.split_at(per_frame / 2);
            let (batches, misses) = rig.frame(&[&ships[..1], early, &ships[1..2], late, &ships[2..]].concat());
            assert_eq!(misses, per_frame as u64);
            assert!(batches <= per_frame / 60 + 1);
        }
    }
}

#[test]
fn a_sprite_that_first_appears_in_an_overflowing_frame_stays_from_the_second() {
    let mut rig = Rig::new();
    let (ship, stream) = (rig.images(1, 16), rig.images(1000, 128));
    let misses: Vec<_> = stream.chunks(200).map(|passing| rig.frame(&[&ship, passing].concat()).1).collect();
    assert_eq!(misses, [201, 201, 200, 200, 200]);
}

#[test]
fn regulars_that_nearly_fill_the_atlas_do_not_make_a_batch_of_each_newcomer() {
    let mut rig = Rig::new();
    let (regulars, stream) = (rig.images(255, 64), rig.images(100, 64));
    rig.frame(&regulars);
    // After the regulars' batch, each takes an eighth of the atlas: 32 of these.
    assert_eq!(rig.frame(&[regulars, stream].concat()).0, 1 + 100usize.div_ceil(32));
}

#[test]
fn only_the_pieces_of_a_very_large_sprite_that_are_on_the_screen_are_loaded() {
    let mut rig = Rig::new();
    let large = rig.images(1, 4096);
    // Its centre, at 99, 99, is a corner of four pieces, and the screen is wide enough for two more.
    assert_eq!(rig.frame(&large), (1, 6));
}

#[test]
fn a_frame_may_stream_eight_atlases_and_no_more() {
    let mut rig = Rig::new();
    let mut sprites = rig.images(MAX_CELLS_A_FRAME / 4096, 512);
    assert_eq!(rig.frame(&sprites).0, 8);
    sprites.push(SpriteInfo::SOLID);
    assert_eq!(rig.try_frame(&sprites), Err(TooMuchArt));
    assert_eq!(rig.try_frame(&sprites[..5].repeat(1000)), Err(TooMuchArt));
    assert_eq!(rig.frame(&sprites[..4]).0, 1);
}

#[test]
fn pieces_may_add_65536_instances_to_a_frame_and_no_more() {
    let mut rig = Rig::new();
    let (large, wide) = (rig.images(1, 600)[0], rig.scene.add_image(512, 520, 15));
    let nine_pieces = SpriteInfo::new(large, 99.0, 99.0).with_scale(0.1, 0.1).with_alpha(0.5);
    rig.scene.sprites = vec![nine_pieces; MAX_EXTRA_INSTANCES / 8];
    assert_eq!(rig.batcher.for_each_batch(&rig.scene.frame(), |_| ()), Ok(()));
    let two_pieces = SpriteInfo::new(wide, 224.0, 260.0).with_alpha(0.5);
    rig.scene.sprites.push(two_pieces);
    assert_eq!(rig.batcher.for_each_batch(&rig.scene.frame(), |_| ()), Err(TooMuchArt));
}
