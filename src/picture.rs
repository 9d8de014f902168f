//! Rectangles and text, as a PNG.

use std::io::Write;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScale, point};
use fontdb::{Database, ID, Style, Weight};

use crate::error::{Error, Result};

pub(crate) type Colour = [u8; 3];

/// The usual Chinese fonts of Linux, Windows and macOS. Any other that has a character is tried after them.
const FAMILIES: [&str; 5] =
    ["Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"];

/// With their faces in the order of preference.
static FONTS: LazyLock<(Database, Vec<ID>)> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let mut faces = Vec::from_iter(fonts.faces());
    faces.sort_by_key(|face| {
        let family = FAMILIES.iter().position(|usual| face.families.iter().any(|(name, _)| name == usual));
        (
            family.unwrap_or(FAMILIES.len()),
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            &face.post_script_name,
        )
    });
    let faces = faces.into_iter().map(|face| face.id).collect();
    (fonts, faces)
});

#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

pub(crate) struct Canvas {
    width: u32,
    height: u32,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: u32, height: u32, ground: Colour) -> Self {
        Self { width, height, pixels: vec![ground; (width * height) as usize] }
    }

    pub fn fill(&mut self, Area { left, top, width, height }: Area, colour: Colour) {
        for row in top..top + height {
            self.pixels[(row * self.width + left) as usize..][..width as usize].fill(colour);
        }
    }

    /// `size` is the em, in pixels.
    pub fn centre_text(&mut self, area: Area, text: &str, size: f32, ink: Colour) -> Result<()> {
        /// How far below the middle of an em its baseline lies.
        const BASELINE: f32 = 0.36;
        let glyphs: Vec<_> = text.chars().map(|character| glyph(character, size)).collect::<Result<_>>()?;
        let mut pen = area.left as f32
            + (area.width as f32 - glyphs.iter().map(|(_, advance)| advance).sum::<f32>()) / 2.0;
        let baseline = area.top as f32 + area.height as f32 / 2.0 + BASELINE * size;
        for (glyph, advance) in glyphs {
            let corner = glyph.px_bounds().min + point(pen, baseline);
            glyph.draw(|x, y, coverage| {
                self.blend(corner.x as u32 + x, corner.y as u32 + y, ink, coverage.min(1.0))
            });
            pen += advance;
        }
        Ok(())
    }

    fn blend(&mut self, x: u32, y: u32, ink: Colour, coverage: f32) {
        let pixel = self.pixels.get_mut((y * self.width + x) as usize).filter(|_| x < self.width);
        for (channel, ink) in pixel.into_iter().flatten().zip(ink) {
            *channel = (f32::from(*channel) * (1.0 - coverage) + f32::from(ink) * coverage) as u8;
        }
    }

    pub fn write_png(&self, output: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(output, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened()).and_then(|()| writer.finish())
        });
        Ok(written.map_err(std::io::Error::from)?)
    }
}

/// With its advance. A character that is too rare for the Chinese font is drawn as a box.
fn glyph(character: char, size: f32) -> Result<(OutlinedGlyph, f32)> {
    let (fonts, faces) = &*FONTS;
    let in_any_font = |character: char| {
        let outline = |bytes: &[u8], index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            let (id, pixels_a_unit) = (font.glyph_id(character), size / font.units_per_em()?);
            let scale = PxScale::from(pixels_a_unit * font.height_unscaled());
            let outlined = font.outline_glyph(id.with_scale(scale)).filter(|_| id != GlyphId(0))?;
            Some((outlined, pixels_a_unit * font.h_advance_unscaled(id)))
        };
        faces.iter().find_map(|face| fonts.with_face_data(*face, outline)?)
    };
    let no_font = || {
        Error::io("no Chinese font is installed").with_hint("install one, such as Debian's fonts-noto-cjk")
    };
    in_any_font(character).or_else(|| in_any_font('汉').and(in_any_font('□'))).ok_or_else(no_font)
}
