//! Times the picture alone, in both renderers: `cargo run --release -p everett-gl --example picture_speed [FILTER]`.

use std::time::Instant;

use everett_gl::{Dialect, GlError, HeadlessRenderer};
use everett_video::scenes::Scene;
use everett_video::{Frame, Image, Layer, Picture, SoftwareRenderer, SpriteInfo};

const FRAMES: u32 = 21;
/// The sprites that the Get Bonus talk reckons one GPU could draw 60 times a second: sixteen for each pixel.
const GET_BONUS: u32 = 1_908_874;
/// The most records that a workload's frames have between them.
const MAX_RECORDS: u32 = 3 * GET_BONUS;

/// A name, how many sprites there are, and the record of each sprite in each frame.
type Workload<'a> = (&'a str, u32, &'a dyn Fn(u32, u32) -> SpriteInfo);

fn main() -> Result<(), GlError> {
    let mut scene = Scene::empty(1);
    let ball = scene.art.push(ball_image());
    let (few, many) = (scene.add_image(448, 252, 15), scene.add_image(448, 252, 255));
    let bounce = |i: u32, frame: u32| {
        let travel = |start: u32, speed: u32, side: f64| {
            let along = f64::from(start) % side + f64::from(frame) * (0.5 + f64::from(speed) * 0.25);
            side - (along - side).abs()
        };
        SpriteInfo::new(ball, travel(i * 37, i % 7, 448.0), travel(i * 91, i % 5, 252.0))
    };
    let screen = |sprite| SpriteInfo::new(sprite, 224.0, 126.0);
    let tiles = [(); 4].map(|()| scene.add_image(8, 8, 15));
    let tile =
        |i: u32, _| SpriteInfo::new(tiles[i as usize * 7 / 3 % 4], f64::from(i % 128 * 8), f64::from(i / 128 * 8));
    // A workload whose name ends with one of these draws on that layer.
    let floor = Layer::PLAIN.with_angle(0.5).with_wrap(1024, 1024).with_perspective(60.0, 1.5, 32.0);
    let layers = [("floor", floor), ("turned layer", Layer::PLAIN.with_angle(0.5).with_scale(1.5, 1.5))];
    let workloads: [Workload; _] = [
        ("nothing", 0, &bounce),
        ("balls", 16_000, &bounce),
        ("balls, few", 1_000, &bounce),
        ("balls, spinning", 16_000, &|i, frame| bounce(i, frame).with_angle(f64::from(bounce(i, frame).x) * 0.05)),
        ("balls, tinted, layered", 16_000, &|i, frame| bounce(i, frame).with_tint(i * 997).with_layer(i as u8 % 8)),
        ("balls, translucent", 16_000, &|i, frame| bounce(i, frame).with_alpha(0.5)),
        ("screens", 4, &|i, _| screen(few).with_scale(f64::from(i + 1), 1.0)),
        ("screens, 256 colours", 4, &|i, _| screen(many).with_scale(f64::from(i + 1), 1.0)),
        ("screens, translucent", 4, &|_, _| screen(few).with_alpha(0.5)),
        ("screens, worst", 4, &|_, _| screen(many).with_scale(3.0, 3.0).with_angle(1.0).with_tint(99).with_alpha(0.5)),
        ("backdrop", 1, &|_, _| SpriteInfo::backdrop()),
        ("fade", 1, &|_, _| SpriteInfo::rect(0.0, 0.0, 448.0, 252.0, 0).with_alpha(0.5)),
        ("balls on a turned layer", 16_000, &bounce),
        ("tiles on a turned layer", 128 * 128, &tile),
        ("tiles on a wrapped floor", 128 * 128, &tile),
        ("circles", 1_000, &|i, frame| {
            SpriteInfo::circle(bounce(i, frame).x.into(), bounce(i, frame).y.into(), 8.0, i)
        }),
        ("circles, large outlines", 1_300, &|i, _| {
            SpriteInfo::circle(f64::from(224 + i % 9), 126.0, f64::from(120 - i % 7), i * 997).outlined(1.0)
        }),
        ("vertical lines", 1_344, &|i, _| {
            let x = f64::from(i % 448);
            SpriteInfo::line([x, f64::from(i / 448 * 10 + i % 9)], [x, 251.0], 1.0, i / 448 * 0x20_2040)
        }),
        ("Get Bonus, balls", GET_BONUS, &bounce),
        // One corner stays bare, so that the software renderer cannot stop at a full screen.
        ("Get Bonus, all visited", GET_BONUS, &|i, frame| {
            let ball = bounce(i, frame);
            SpriteInfo { x: ball.x.max(32 - ball.y), ..ball }
        }),
    ];

    let filter = std::env::args().nth(1).unwrap_or_default();
    let (mut software, mut picture) = (SoftwareRenderer::new(), Picture::new());
    let mut gl = HeadlessRenderer::new(Dialect::Core)?;
    println!("{:24}{:>8}{:>10}{:>10}{:>10}", "median ms a frame", "sprites", "fill_cost", "software", "gl");
    for (name, count, sprite) in workloads.into_iter().filter(|(name, ..)| name.contains(&filter)) {
        scene.layers[0] = layers.iter().find(|(end, _)| name.ends_with(end)).map_or(Layer::PLAIN, |found| found.1);
        let frames = 1..=FRAMES.min(MAX_RECORDS / count.max(1));
        let frames: Vec<Vec<_>> = frames.map(|frame| (0..count).map(|i| sprite(i, frame)).collect()).collect();
        let time = |draw: &mut dyn FnMut(&Frame)| median_ms(&frames, &scene, draw);
        let cost_ms = time(&mut |frame| _ = std::hint::black_box(frame.fill_cost()));
        let software_ms = time(&mut |frame| software.render(frame, &mut picture));
        let gl_ms = time(&mut |frame| _ = gl.draw(frame));
        println!("{name:24}{count:8}{cost_ms:10.3}{software_ms:10.3}{gl_ms:10.2}");
    }
    Ok(())
}

fn ball_image() -> Image {
    let texel = |i: i32| {
        let (x, y) = (i % 16 * 2 - 15, i / 16 * 2 - 15);
        if x * x + y * y < 240 { 1 + (i % 3) as u8 } else { 0 }
    };
    Image::new(16, 16, &(0..256).map(texel).collect::<Vec<_>>(), 0).expect("the ball is a valid image")
}

fn median_ms(frames: &[Vec<SpriteInfo>], scene: &Scene, draw: &mut dyn FnMut(&Frame)) -> f64 {
    let time = |sprites: &Vec<SpriteInfo>| {
        let start = Instant::now();
        draw(&Frame { sprites, ..scene.frame() });
        start.elapsed()
    };
    let mut times: Vec<_> = frames.iter().map(time).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
