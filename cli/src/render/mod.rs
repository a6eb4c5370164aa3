//! How cards, fights and tables look in a terminal.

pub mod arena;
pub mod card;
pub mod cost;
pub mod fight;
mod frame;
mod table;

pub use table::{table, table_or};

use chimera_rules::protocol::Time;
use console::Term;
use std::time::{Duration, UNIX_EPOCH};

/// A gauge of `width` cells. Anything above zero shows, so that only the fallen look empty.
fn bar(value: u32, full: u32, width: usize) -> (String, String) {
    let cells = (u64::from(value) * width as u64).div_ceil(full.max(1).into());
    let cells = width.min(cells as usize);
    ("█".repeat(cells), "░".repeat(width - cells))
}

/// The terminal's width, or a common one when the output goes elsewhere.
fn columns() -> usize {
    Term::stdout().size_checked().map_or(100, |(_, columns)| columns.into())
}

/// A length of time in its two largest units, such as `23h 59m`.
pub fn span(seconds: u64) -> String {
    let units = [
        (seconds / 86_400, "d"),
        (seconds / 3600 % 24, "h"),
        (seconds / 60 % 60, "m"),
        (seconds % 60, "s"),
    ];
    let largest = units.into_iter().skip_while(|(count, _)| *count == 0).take(2);
    let parts: Vec<_> = largest
        .filter(|(count, _)| *count > 0)
        .map(|(count, unit)| format!("{count}{unit}"))
        .collect();
    if parts.is_empty() { "0s".into() } else { parts.join(" ") }
}

/// `in 5m`, or `5m ago`.
pub fn relative(time: Time, now: Time) -> String {
    match time.checked_sub(now) {
        Some(left) => format!("in {}", span(left)),
        None => format!("{} ago", span(now - time)),
    }
}

/// In UTC, to the minute. It is empty for a time that no chain will reach.
pub fn date(time: Time) -> String {
    if time > u32::MAX.into() {
        return String::new();
    }
    let time = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(time));
    time.to_string()[..16].replace('T', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_their_two_largest_units() {
        assert_eq!(relative(86_399, 0), "in 23h 59m");
        assert_eq!(relative(0, 86_401), "1d ago");
        assert_eq!(relative(5, 5), "in 0s");
    }

    #[test]
    fn a_bar_is_empty_only_at_zero_and_never_overflows() {
        let filled = |value| bar(value, 1000, 8).0.chars().count();
        assert_eq!([0, 1, 500, 1000, u32::MAX].map(filled), [0, 1, 4, 8, 8]);
    }
}
