//! Cuts a picture into frames.

use everett_cart::Image;

use super::picture::Picture;
use crate::project::manifest::{Sheet, Source};
use crate::report::Diagnostic;

/// Equal cells that tile a picture. The first `frames` of them, in reading order, are used.
pub struct Grid {
    width: u16,
    height: u16,
    pub frames: usize,
}

impl Grid {
    pub fn whole(picture: &Picture) -> Self {
        Self { width: picture.width, height: picture.height, frames: 1 }
    }

    pub fn of_sheet(picture: &Picture, sheet: &Sheet, source: &Source) -> Result<Self, Diagnostic> {
        let [width, height] = sheet.grid.get_ref()[..] else {
            return Err(source.error(sheet.grid.span(), "grid is a frame's width and height, such as [16, 16]"));
        };
        if picture.width % width != 0 || picture.height % height != 0 {
            let size = format!("{}x{}", picture.width, picture.height);
            let message = format!("the picture is {size}, which is not a whole number of {width}x{height} frames");
            return Err(source.error(sheet.grid.span(), &message));
        }
        let cells = usize::from(picture.width / width) * usize::from(picture.height / height);
        let frames = match &sheet.frames {
            None => cells,
            Some(frames) if frames.get_ref().get() <= cells => frames.get_ref().get(),
            Some(frames) => return Err(source.error(frames.span(), &format!("the picture has only {cells} frames"))),
        };
        Ok(Self { width: width.get(), height: height.get(), frames })
    }

    pub fn texels(&self) -> usize {
        usize::from(self.width) * usize::from(self.height) * self.frames
    }

    pub fn cut(&self, picture: &Picture, palette: u16) -> Vec<Image> {
        let [width, height, stride] = [self.width, self.height, picture.width].map(usize::from);
        let columns = stride / width;
        let cut_frame = |frame: usize| {
            let (left, top) = (frame % columns * width, frame / columns * height);
            let rows: Vec<&[u8]> =
                (top..top + height).map(|y| &picture.indices[y * stride + left..][..width]).collect();
            Image { width: self.width, height: self.height, palette, texels: rows.concat() }
        };
        (0..self.frames).map(cut_frame).collect()
    }
}
