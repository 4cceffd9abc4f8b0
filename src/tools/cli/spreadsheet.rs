//! `--csv`.

use anyhow::Result;

use crate::output::{printable, say_lines};

/// Prints rows of equal length. A spreadsheet would run a cell that begins as a formula does, so
/// such a cell gets an apostrophe in front.
pub fn print(rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let as_text = |cell: &String| {
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
        format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
    };
    // In some countries a spreadsheet also splits at each semicolon that is not in quotes.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row.iter().map(as_text)))?;
    say_lines(&String::from_utf8(writer.into_inner()?)?);
    Ok(())
}
