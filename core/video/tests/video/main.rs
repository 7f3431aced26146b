//! Tests of the picture through the crate's public API.

mod atlas;
mod canvases;
mod color;
mod font;
mod geometry;
mod layers;
mod limits;
mod made;
mod order;
mod picture;
mod shapes;
mod software;
mod triangles;
mod viewer;

use everett_video::scenes::Scene;
use everett_video::{HEIGHT, Image, Picture, SoftwareRenderer, SpriteInfo, WIDTH, render_reference};

/// A black scene in which colour index `i` of palette 0 is the opaque colour `i`, and index 0 is clear.
fn numbered_scene() -> Scene {
    let mut scene = Scene::empty(0);
    scene.background = 0;
    for (index, color) in scene.palettes.colors[..256].iter_mut().enumerate() {
        *color = [0, 0, index as u8, if index == 0 { 0 } else { 255 }];
    }
    scene
}

/// Adds an image whose texels count up from 1, and start again after 255.
fn add_numbered_image(scene: &mut Scene, width: u32, height: u32) -> u32 {
    let indices: Vec<u8> = (1..=255).cycle().take((width * height) as usize).collect();
    scene.art.push(Image::new(width, height, &indices, 0).unwrap())
}

/// Draws the records with both the fast renderer and the reference, which must agree.
#[track_caller]
fn draw(scene: &mut Scene, sprites: &[SpriteInfo]) -> Picture {
    scene.sprites = sprites.to_vec();
    let mut picture = Picture::new();
    SoftwareRenderer::new().render(&scene.frame(), &mut picture);
    assert!(picture == render_reference(&scene.frame()), "the renderers differ on {sprites:?}, {:?}", scene.layers);
    picture
}

/// The left, top, width and height of all that is not black.
fn extent(picture: &Picture) -> Option<[usize; 4]> {
    let lit = || (0..WIDTH * HEIGHT).filter(|&i| picture.xrgb()[i] != 0);
    let (left, right) = (lit().map(|i| i % WIDTH).min()?, lit().map(|i| i % WIDTH).max()?);
    let (top, bottom) = (lit().next()? / WIDTH, lit().next_back()? / WIDTH);
    Some([left, top, right + 1 - left, bottom + 1 - top])
}

/// The rows of all that is not black.
fn rows(picture: &Picture) -> Vec<Vec<u32>> {
    let [left, top, width, height] = extent(picture).unwrap();
    (top..top + height).map(|y| (left..left + width).map(|x| picture.pixel(x, y)).collect()).collect()
}
