//! The page's tables and charts. Each stands between `<!-- exhibit NAME -->` and `<!-- end -->`.

use winded::internals::lab::style_names;
use winded::internals::page::TextTable;
use winded::internals::page::chart::{Chart, Colour, Plot, Series};
use winded::internals::platform::files;

use crate::figures::{Figure, Figures};
use crate::{Fallible, in_project};

pub const OPENING: &str = "<!-- exhibit ";
pub const CLOSING: &str = "<!-- end -->";
/// The exhibits that are charts, each with its title and caption. The rest are tables.
const CHARTS: [(&str, &str, &str); 2] = [
    (
        "lulls",
        "Lulls in a duel",
        "Rounds with no attack, out of those from first contact on, in each style of play.",
    ),
    (
        "tiring",
        "What the goblins gain by tiring him first",
        "Points of wins, against ganging up for damage alone, in each style of play.",
    ),
];

/// `page` with every exhibit drawn afresh.
pub fn redraw(page: &str, figures: &Figures) -> Fallible<String> {
    let mut parts = page.split(OPENING);
    let mut redrawn = vec![parts.next().unwrap_or_default().to_owned()];
    for part in parts {
        let (name, rest) = part.split_once(" -->").ok_or("an exhibit's name is not closed")?;
        let (_, after) = rest.split_once(CLOSING).ok_or(format!("`{name}` has no end"))?;
        figures.of_exhibit(name).next().ok_or(format!("`{name}` has no figures"))?;
        let exhibit = match CHARTS.iter().find(|chart| chart.0 == name) {
            Some((_, title, _)) => format!("![{title}]({})", image_path(name)),
            None => table(figures.of_exhibit(name)).markdown(),
        };
        redrawn.push(format!("{name} -->\n\n{exhibit}\n\n{CLOSING}{after}"));
    }
    Ok(redrawn.join(OPENING))
}

pub fn save_charts(figures: &Figures) -> Fallible<()> {
    for (name, title, caption) in CHARTS {
        let rows: Vec<_> = figures.of_exhibit(name).collect();
        let series = style_names().enumerate().map(|(at, style)| {
            Series::new(style, Colour::Value(at), rows.iter().map(|row| row.estimates()[at]))
        });
        let plot = Plot::Bars {
            categories: rows.iter().map(|row| row.name.clone()).collect(),
            series: series.collect(),
        };
        let png = Chart::new(title, caption, rows[0].unit(), plot).png()?;
        files::write(&in_project("docs").join(image_path(name)), png.bytes)?;
    }
    Ok(())
}

fn image_path(name: &str) -> String {
    format!("images/findings/{name}.png")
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
