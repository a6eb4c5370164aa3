//! A shared link's PNG. Most sites that show links can't show SVG.

use axum::body::Bytes;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Tree},
};

/// The size that those sites crop least.
pub const WIDTH: u32 = 1200;
pub const HEIGHT: u32 = 630;

const PORTRAIT_SIZE: f32 = 540.0;
const EMBLEM_SIZE: f32 = 260.0;
const BACKDROP: &[u8] = include_bytes!("backdrop.svg");
const EMBLEM: &[u8] = include_bytes!("../../../site/src/app/favicon.svg");

/// One creature, or two that face each other. The game's emblem stands in for one that is unknown.
pub fn draw(portraits: &[Option<Bytes>]) -> Option<Vec<u8>> {
    let mut canvas = Pixmap::new(WIDTH, HEIGHT)?;
    paint(&mut canvas, BACKDROP, WIDTH as f32 / 2.0, WIDTH as f32, false)?;
    let column = WIDTH as f32 / portraits.len() as f32;
    for (place, portrait) in portraits.iter().enumerate() {
        let centre = column * (place as f32 + 0.5);
        // Creatures are drawn facing left, so the first of two is turned round.
        match portrait {
            Some(svg) => {
                paint(&mut canvas, svg, centre, PORTRAIT_SIZE, place + 1 < portraits.len())?
            }
            None => paint(&mut canvas, EMBLEM, centre, EMBLEM_SIZE, false)?,
        }
    }
    canvas.encode_png().ok()
}

/// Paints a drawing `width` wide, with its middle at `centre` and halfway down.
fn paint(
    canvas: &mut Pixmap,
    svg: &[u8],
    centre: f32,
    width: f32,
    is_mirrored: bool,
) -> Option<()> {
    let tree = Tree::from_data(svg, &Options::default()).ok()?;
    let (size, scale) = (tree.size(), width / tree.size().width());
    let placing = Transform::from_translate(centre, HEIGHT as f32 / 2.0)
        .pre_scale(if is_mirrored { -scale } else { scale }, scale)
        .pre_translate(-size.width() / 2.0, -size.height() / 2.0);
    resvg::render(&tree, placing, &mut canvas.as_mut());
    Some(())
}
