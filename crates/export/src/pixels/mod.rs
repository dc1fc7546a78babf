//! Drawings as PNG and GIF.

mod animation;
mod canvas;
mod font;
mod sprite;

use actionscope_draw::Drawing;
use actionscope_model::{Error, Result};

use crate::{Format, Settings, failed, settings::default_scale};
pub(crate) use animation::gif;
use canvas::Canvas;

const MAX_PIXELS: f32 = 32e6;
/// Browsers show nothing longer, and a GIF can hold little more.
const MAX_SIDE: f32 = 32_000.0;

pub(crate) fn png(drawing: &Drawing, settings: &Settings) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(drawing, scale(drawing, Format::Png, settings)?, settings.theme);
    canvas.paint(drawing);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours repeat exactly, and filters would only hide that from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(canvas.pixels.as_flattened()).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

/// The scale asked for, or else the format's usual one, or 1 if that would be too large.
fn scale(drawing: &Drawing, format: Format, settings: &Settings) -> Result<f32> {
    let (width, height) = (drawing.width, drawing.height);
    let fits = |scale: &f32| width * height * scale * scale <= MAX_PIXELS && width.max(height) * scale <= MAX_SIDE;
    settings.scale.map_or([default_scale(format), 1.0], |scale| [scale; 2]).into_iter().find(fits).ok_or_else(|| {
        let scale = settings.scale.unwrap_or(1.0);
        let [width, height] = [width, height].map(|side| (side * scale).ceil());
        Error::usage(format!("a picture of {width} by {height} pixels is too large; use svg, or a smaller `scale`"))
    })
}
