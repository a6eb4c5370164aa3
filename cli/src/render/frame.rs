//! The box that a card is drawn in.

use super::{bar, columns};
use console::{Style, measure_text_width, style, truncate_str};
use std::fmt::Display;

/// Two framed cards fit 80 columns.
const INSIDE: usize = 35;
const GAUGE: usize = 14;

pub struct Frame {
    color: Style,
    lines: Vec<String>,
}

impl Frame {
    /// `corner` is set into the top edge, and `title` below it.
    pub fn new(color: Style, corner: &str, title: &str, stars: usize) -> Self {
        let edge = "─".repeat(INSIDE.saturating_sub(measure_text_width(corner) + 1));
        let top = format!("{} {corner} {}", color.apply_to("╭─"), color.apply_to(edge + "╮"));
        let mut frame = Self { color, lines: vec![top] };
        frame.row(frame.color.apply_to(title).bold(), style("★".repeat(stars)).yellow());
        frame
    }

    /// One text at each side. The left one gives way.
    pub fn row(&mut self, left: impl Display, right: impl Display) {
        let (left, right) = (left.to_string(), right.to_string());
        let room = INSIDE.saturating_sub(measure_text_width(&right));
        let left = if measure_text_width(&left) > room {
            truncate_str(&left, room, "…").into()
        } else {
            left
        };
        let gap = " ".repeat(room.saturating_sub(measure_text_width(&left)));
        let wall = self.color.apply_to("│");
        self.lines.push(format!("{wall} {left}{gap}{right} {wall}"));
    }

    pub fn gauge(&mut self, label: &str, value: u32, full: u32, text: impl Display) {
        let (filled, empty) = bar(value, full, GAUGE);
        self.row(format!("{label:<10}{}{}", self.color.apply_to(filled), style(empty).dim()), text);
    }

    pub fn rule(&mut self) {
        self.edge("├", "┤");
    }

    pub fn close(mut self) -> Vec<String> {
        self.edge("╰", "╯");
        self.lines
    }

    fn edge(&mut self, left: &str, right: &str) {
        let edge = format!("{left}{}{right}", "─".repeat(INSIDE + 2));
        self.lines.push(self.color.apply_to(edge).to_string());
    }
}

/// Lays closed frames side by side, as many as the terminal holds.
pub fn grid(frames: &[Vec<String>]) -> String {
    let blank = " ".repeat(INSIDE + 4);
    let mut lines = Vec::new();
    for shelf in frames.chunks((columns() / (blank.len() + 1)).max(1)) {
        for index in 0..shelf.iter().map(Vec::len).max().unwrap_or(0) {
            let parts = shelf.iter().map(|frame| frame.get(index).unwrap_or(&blank).as_str());
            lines.push(parts.collect::<Vec<_>>().join(" ").trim_end().to_owned());
        }
    }
    lines.join("\n")
}
