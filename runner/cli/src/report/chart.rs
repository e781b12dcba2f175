//! The report's SVG chart: two bars a day on a logarithmic scale, in up to three columns.
//!
//! It has no background, and only mid-tones, so that it reads on a light and on a dark page.

use super::{DayTimings, Results};
use cases::Part;
use cases::show::nanoseconds;

const WIDTH: f64 = 840.0;
const TOP: f64 = 48.0;
const ROW: f64 = 20.0;
/// The room for a day's name, and again for its total.
const LABEL: f64 = 58.0;
const CAPTION: &str = "Text to answer, on a logarithmic scale, and each day's total";
const INK: &str = "#768390";

#[expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, reason = "small numbers")]
pub fn svg(results: &Results) -> String {
    let days: Vec<_> = results.iter().collect();
    let columns = days.len().div_ceil(25).clamp(1, 3);
    let rows = days.len().div_ceil(columns).max(1);
    let (width, bottom) = (WIDTH / columns as f64, TOP + ROW * rows as f64);
    let span = width - 2.0 * LABEL - 24.0;

    // The scale runs between the powers of ten around the times.
    let timings = results.values().flat_map(DayTimings::parts);
    let powers: Vec<_> = timings.map(|timing| timing.ns.max(1.0).log10()).collect();
    let low = (powers.iter().copied().fold(12.0, f64::min) - 0.1).floor() as i32;
    let high = (powers.iter().copied().fold(0.0, f64::max).ceil() as i32).max(low + 1);
    let length = |power: f64| span * (power - f64::from(low)) / f64::from(high - low);
    let labelled_every = (48.0 * f64::from(high - low) / span).ceil() as i32;

    let mut shapes = vec![text(0.0, 14.0, "start", CAPTION)];
    for (part, x) in [(Part::One, WIDTH - 150.0), (Part::Two, WIDTH - 75.0)] {
        shapes.push(bar(x, 7.0, 14.0, part));
        shapes.push(text(x + 20.0, 14.0, "start", &format!("part {part}")));
    }
    for (column, days) in days.chunks(rows).enumerate() {
        let left = width * column as f64 + LABEL;
        for power in low..=high {
            let x = left + length(f64::from(power));
            shapes
                .push(format!(r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="{INK}" opacity=".3"/>"#));
            if (power - low) % labelled_every == 0 {
                let time = nanoseconds(10_f64.powi(power)).replace(".0", "");
                shapes.push(text(x, TOP - 6.0, "middle", &time));
            }
        }
        for (row, (id, day)) in days.iter().enumerate() {
            let y = TOP + ROW * row as f64;
            shapes.push(text(left - 6.0, y + 14.0, "end", &id.to_string()));
            for (part, offset) in [(Part::One, 3.0), (Part::Two, 10.0)] {
                if let Some(ns) = day.ns(part.key()) {
                    shapes.push(bar(left, y + offset, length(ns.max(1.0).log10()), part));
                }
            }
            if let Some(ns) = day.total() {
                shapes.push(text(left + span + 6.0, y + 14.0, "start", &nanoseconds(ns)));
            }
        }
    }
    let (height, shapes) = (bottom + 4.0, shapes.join("\n"));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12" fill="{INK}">
<title>The time of each part of each day</title>
{shapes}
</svg>
"#
    )
}

/// `words` come from numbers and from this file, so they need no escaping.
fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}

fn bar(x: f64, y: f64, length: f64, part: Part) -> String {
    let colour = if part == Part::One { "#3987e5" } else { "#d9730d" };
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{length:.1}" height="6" fill="{colour}"/>"#)
}
