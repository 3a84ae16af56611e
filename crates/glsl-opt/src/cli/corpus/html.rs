//! The report as one page, without scripts or other files. `maud` escapes all text that goes into it.

use base64::prelude::{BASE64_STANDARD, Engine};
use glsl_opt_verify::Picture;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::row::{Illustration, Measured, PICTURE_SIDE, Row};
use super::{Report, table};
use crate::cli::inspect::{change, unified_diff};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn page(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "glsl-opt corpus" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "glsl-opt corpus " code { (report.options) } }
                p { (report.summary) "." }
                @for name in &report.removed { p { (name) " is in the baseline, and is gone." } }
                h2 { "Savings" }
                (chart(&report.rows))
                h2 { "Figures" }
                p {
                    "Compressed is the size after DEFLATE. Operations are the operators and built-in calls that a mean "
                    "invocation executed in the interpreter, so a loop's body counts each time that it runs."
                }
                (figures(report))
                h2 { "Shaders" }
                @for (index, row) in report.rows.iter().enumerate() { (section(index, row)) }
            }
        }
    };
    page.into_string()
}

/// A pair of bars for each shader, from the greatest saving to the least.
fn chart(rows: &[Row]) -> Markup {
    let saving = |before: usize, after: usize| 100.0 * (before as f64 - after as f64) / before.max(1) as f64;
    let savings = |Measured { before, after, .. }: &Measured| {
        [saving(before.bytes, after.size.bytes), saving(before.compressed, after.size.compressed)]
    };
    let bars = rows.iter().enumerate().filter_map(|(index, row)| Some((index, &row.name, row.result.as_ref().ok()?)));
    let mut bars: Vec<_> = bars.collect();
    bars.sort_by(|a, b| savings(b.2)[0].total_cmp(&savings(a.2)[0]));
    html! {
        p.legend { "The share of each shader that went: " i.raw {} " raw, " i.compressed {} " compressed." }
        div.chart {
            @for (index, name, measured) in bars {
                a href={ "#shader-" (index) } { (name) }
                svg viewBox="0 0 100 2" preserveAspectRatio="none" role="img" aria-label="saving" {
                    @for (y, (class, width)) in ["raw", "compressed"].into_iter().zip(savings(measured)).enumerate() {
                        rect class=(class) y=(y) height="1" width=(format!("{:.1}", width.max(0.0))) {}
                    }
                }
                span { (change(measured.before.bytes, measured.after.size.bytes)) }
            }
        }
    }
}

fn figures(report: &Report) -> Markup {
    let is_figure = |column| table::FIGURES.contains(&column);
    let line = |cells: Vec<String>| {
        html! { @for (column, cell) in cells.iter().enumerate() { td.figure[is_figure(column)] { (cell) } } }
    };
    html! {
        div.wide { table {
            thead { tr {
                @for (column, heading) in table::HEADINGS.iter().enumerate() { th.figure[is_figure(column)] { (heading) } }
            } }
            tbody { @for row in &report.rows { tr.failed[has_failed(row)] { (line(table::cells(row))) } } }
            tfoot { tr { (line(table::total_cells(report))) } }
        } }
    }
}

fn has_failed(row: &Row) -> bool {
    row.record().is_none() || row.result.as_ref().is_ok_and(Measured::has_grown)
}

fn section(index: usize, row: &Row) -> Markup {
    html! {
        section id={ "shader-" (index) } {
            h3.failed[has_failed(row)] { (row.name) " " small { (row.verdict()) } }
            @if let Some(detail) = row.detail() { pre { (detail) } }
            @if let Ok(measured) = &row.result {
                @if let Some(illustration) = &measured.illustration { (before_and_after(illustration)) }
                @if let Some((_, text)) = measured.difference() {
                    details open { summary { "Against the baseline" } (diff(text)) }
                }
                details { summary { "Output" } pre.output { (measured.after.code) } }
            }
        }
    }
}

fn before_and_after(Illustration { texts: [before, after], pictures }: &Illustration) -> Markup {
    let sides = ["before", "after"];
    html! {
        @match pictures {
            Ok(pictures) => {
                @for (side, picture) in sides.into_iter().zip(pictures) {
                    @if let Ok(url) = data_url(picture) {
                        figure { img src=(url) alt={ "The picture " (side) }; figcaption { (side) } }
                    }
                }
                @for note in notes(&pictures[0]) { p.note { (note) } }
            }
            Err(reason) => p.note { "No pictures: " (reason) "." },
        }
        details { summary { "What the passes changed" } (diff(&unified_diff([before, after], sides))) }
    }
}

fn notes(picture: &Picture) -> impl Iterator<Item = &'static str> {
    let notes = [
        (picture.side < PICTURE_SIDE, "It is slow in the interpreter, so it has fewer pixels."),
        (picture.color_count() == 1, "It gave one flat colour for all inputs that were tried, which shows little."),
        (picture.has_gaps, "Where the chequers show, it discards the pixel or writes no colour."),
        (picture.has_undefined, "Some pixels depend on undefined values. They show the chequers, or lack a channel."),
    ];
    notes.into_iter().filter_map(|(holds, note)| holds.then_some(note))
}

fn diff(text: &str) -> Markup {
    html! {
        pre {
            @if text.is_empty() { "Nothing." }
            // The first two lines name the files.
            @for line in text.split_inclusive('\n').skip(2) {
                @match line.as_bytes()[0] {
                    b'+' => ins { (line) },
                    b'-' => del { (line) },
                    _ => (line),
                }
            }
        }
    }
}

fn data_url(picture: &Picture) -> Result<String, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.side, picture.side);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    writer.finish()?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file)))
}
