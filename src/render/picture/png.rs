//! A picture as PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

/// Twice the size on screen, so that it stays sharp in print.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down to this many pixels a side.
const LONGEST_SIDE: f32 = 6000.0;

/// It brings its own font, so the result is the same on any machine. The system's fonts are loaded
/// only for scripts that this one may lack.
pub(crate) fn png(svg: &str) -> Result<Vec<u8>, String> {
    let is_foreign = svg.chars().any(|c| matches!(c, '\u{590}'..'\u{2000}' | '\u{2c00}'..));
    let fonts = FontdbResolver::new(move || {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        if is_foreign {
            fonts.load_system_fonts();
        }
        fonts
    });
    let resolvers = Resolvers { font: &fonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| error.to_string())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(LONGEST_SIDE / width.max(height));
    let [width, height] = [width, height].map(|length| ((length * scale) as u32).max(1));
    let mut pixels = Pixmap::new(width, height).ok_or("it is too large")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| error.to_string())
}
