//! A stage's images as pixels.

use std::io::Cursor;

use actionscope_model::Image;

/// A bundle's PNG may claim any size.
const MAX_PIXELS: usize = 4096 * 4096;

pub(super) struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Two for grey and alpha, four for colour and alpha.
    channels: usize,
    samples: Vec<u8>,
}

impl Bitmap {
    /// `None` for an image that a browser would not show either.
    pub fn decode(image: &Image) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(image.png()?));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok()?;
        let mut samples = vec![0; reader.output_buffer_size().filter(|&size| size <= MAX_PIXELS * 4)?];
        let frame = reader.next_frame(&mut samples).ok()?;
        Some(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            channels: frame.color_type.samples(),
            samples,
        })
    }

    /// Its colour and opacity.
    pub fn pixel(&self, x: usize, y: usize) -> ([u8; 3], u8) {
        let start = (y * self.width + x) * self.channels;
        match self.samples.get(start..start + self.channels) {
            Some(&[red, green, blue, alpha]) => ([red, green, blue], alpha),
            Some(&[grey, alpha]) => ([grey; 3], alpha),
            _ => ([0; 3], 0),
        }
    }
}
