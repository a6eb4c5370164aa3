//! Prints card faces side by side, as one SVG.
//!
//! ```text
//! cargo run -p chimera-art --example contact_sheet -- natomon | rsvg-convert -o sheet.png
//! ```
//!
//! Each argument is a set, for a sample of its looks, or one card such as `natomon:660511`.
//! Without arguments, it prints the README's picture.

#[path = "../tests/sample/mod.rs"]
mod sample;

use std::error::Error;

use chimera_rules::gabimon::Gabimon;
use chimera_rules::{Card, Condition, Set};

const COLUMNS: usize = 6;
const CELL: (usize, usize) = (520, 720);

fn showcase() -> Vec<Card> {
    let natomon = [60_487, 60_635, 702_655, 60_526, 491_331, 60_500].map(Card::Natomon);
    let elementals = sample::elementals();
    let gabimon = [2654, 7500, 6000].into_iter().filter_map(Gabimon::new).map(Card::Gabimon);
    natomon.into_iter().chain([18, 4, 3].map(|at| elementals[at])).chain(gabimon).collect()
}

fn cards(argument: &str) -> Result<Vec<Card>, Box<dyn Error>> {
    if let Some((set, card)) = argument.split_once(':') {
        return Ok(vec![Card::parse(set.parse()?, card)?]);
    }
    Ok(match argument.parse()? {
        Set::Natomon => sample::natomon(),
        Set::Elemental => sample::elementals(),
        Set::Gabimon => sample::gabimon(),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let chosen: Result<Vec<_>, _> = std::env::args().skip(1).map(|it| cards(&it)).collect();
    let cards = Some(chosen?.concat()).filter(|cards| !cards.is_empty()).unwrap_or_else(showcase);
    let (width, height) = (COLUMNS * CELL.0, cards.len().div_ceil(COLUMNS) * CELL.1);
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">"#);
    for (index, card) in cards.iter().enumerate() {
        let (x, y) = (index % COLUMNS * CELL.0 + 10, index / COLUMNS * CELL.1 + 10);
        let face = chimera_art::svg(card, Condition::default());
        println!(r#"<svg x="{x}" y="{y}" width="500" height="700">{face}</svg>"#);
    }
    println!("</svg>");
    Ok(())
}
