//! Writes invented pages in the site's markup.

/// Each line of `part` is a paragraph, an item after `- `, or a block in brackets with `/` for its
/// line breaks. Code is between backticks, and highlighted code between braces.
fn article(part: &str) -> String {
    let mut html = String::new();
    for line in part.lines() {
        let mut line = line.trim().replace('{', "<code><em>").replace('}', "</em></code>");
        while line.contains('`') {
            line = line.replacen('`', "<code>", 1).replacen('`', "</code>", 1);
        }
        let element = if let Some(item) = line.strip_prefix("- ") {
            format!("<ul><li>{item}</li></ul>")
        } else if let Some(block) = line.strip_prefix('[') {
            format!("<pre><code>{}</code></pre>", block.replace(['/', ']'], "\n"))
        } else {
            format!("<p>{line}</p>")
        };
        html += &element;
    }
    format!("<article class='day-desc'>{html}</article>")
}

/// A page whose parts are written as for [`article`].
pub fn page_of(parts: &[&str]) -> String {
    format!("<main>{}</main>", parts.iter().copied().map(article).collect::<String>())
}
