use console::{Alignment, measure_text_width, pad_str, style};

/// Aligns rows under their headings. A column with nothing in it is left out.
pub fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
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
