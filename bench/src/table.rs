//! Tables in Markdown, printed row by row since each takes a while.

use std::fmt::Display;

pub fn start(title: &str, headings: &[&str]) {
    println!("\n{title}\n\n| {} |\n| --- |{}", headings.join(" | "), " ---: |".repeat(headings.len() - 1));
}

pub fn row(cells: &[&dyn Display]) {
    println!("|{}", cells.iter().map(|cell| format!(" {cell} |")).collect::<String>());
}

/// With three significant digits, or as a whole number.
pub fn figure(value: f64) -> String {
    if !value.is_finite() {
        return "-".into();
    }
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
