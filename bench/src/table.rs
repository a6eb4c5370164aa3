//! Figures beside their targets, as a Markdown table.

use std::fmt;

#[derive(Default)]
pub struct Table(Vec<[String; 4]>);

impl Table {
    /// A figure that has no target.
    pub fn report(&mut self, work: impl Into<String>, figure: String) {
        self.0.push([work.into(), figure, String::new(), String::new()]);
    }

    pub fn judge(&mut self, work: impl Into<String>, figure: String, target: &str, met: bool) {
        let verdict = if met { "yes" } else { "**no**" };
        self.0.push([work.into(), figure, target.into(), verdict.into()]);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "| Work | Figure | Target | Met |\n|---|---|---|---|")?;
        self.0.iter().try_for_each(|cells| writeln!(f, "| {} |", cells.join(" | ")))
    }
}

/// A whole number with its thousands marked, such as `28,000`.
pub fn grouped(number: impl Into<f64>) -> String {
    let mut text = format!("{:.0}", number.into());
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_marked() {
        let numbers = [0.0, 999.4, 999.5, 28_000.0, 1_000_000.0];
        assert_eq!(numbers.map(grouped), ["0", "999", "1,000", "28,000", "1,000,000"]);
    }
}
