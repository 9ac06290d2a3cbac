//! The page's tables. Each stands between `<!-- exhibit NAME -->` and `<!-- end -->`.

use winded::internals::lab::style_names;
use winded::internals::page::TextTable;

use crate::Fallible;
use crate::figures::{Figure, Figures};

pub const OPENING: &str = "<!-- exhibit ";
pub const CLOSING: &str = "<!-- end -->";

/// `page` with every exhibit drawn afresh.
pub fn redraw(page: &str, figures: &Figures) -> Fallible<String> {
    let mut parts = page.split(OPENING);
    let mut redrawn = vec![parts.next().unwrap_or_default().to_owned()];
    for part in parts {
        let (name, rest) = part.split_once(" -->").ok_or("an exhibit's name is not closed")?;
        let (_, after) = rest.split_once(CLOSING).ok_or(format!("`{name}` has no end"))?;
        figures.of_exhibit(name).next().ok_or(format!("`{name}` has no figures"))?;
        let exhibit = table(figures.of_exhibit(name)).markdown();
        redrawn.push(format!("{name} -->\n\n{exhibit}\n\n{CLOSING}{after}"));
    }
    Ok(redrawn.join(OPENING))
}

fn table<'a>(rows: impl Iterator<Item = &'a Figure>) -> TextTable {
    let mut table = TextTable::new("", style_names().chain(["Standing"]));
    for row in rows {
        let show = |it| if row.is_change { row.unit().difference(it) } else { row.unit().show(it) };
        table.row(
            &row.name,
            row.estimates().into_iter().map(show).chain([row.standing().to_string()]),
        );
    }
    table
}
