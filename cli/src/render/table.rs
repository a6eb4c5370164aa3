use console::{Alignment, measure_text_width, pad_str, style};

/// Aligns rows under their headings. A column with nothing in it is left out.
pub fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: Vec<(usize, usize)> = (0..N)
        .filter_map(|column| {
            let widest = rows.iter().map(|row| measure_text_width(&row[column])).max()?;
            (widest > 0).then(|| (column, widest.max(headings[column].len())))
        })
        .collect();
    let line = |row: &[String; N]| {
        let cell =
            |&(column, width): &(usize, usize)| pad_str(&row[column], width, Alignment::Left, None);
        widths.iter().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let heading = style(line(&headings.map(String::from))).dim().to_string();
    std::iter::once(heading).chain(rows.iter().map(line)).collect::<Vec<_>>().join("\n")
}

/// A [`table`], or the text `if_empty` when there are no rows.
pub fn table_or<const N: usize>(
    if_empty: &str,
    headings: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    if rows.len() == 0 { if_empty.into() } else { table(headings, rows) }
}
