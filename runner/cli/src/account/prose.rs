//! A puzzle's text, for the terminal.

use crate::output::terminal;
use console::{Style, Term, style};
use site::article::{Article, Block, BlockKind, Span};
use textwrap::{Options, WordSplitter};

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 100;

/// Prints prose wrapped to the terminal, and blocks of code exactly as they are.
pub fn show(article: &Article) {
    let width = Term::stdout().size_checked().map_or(80, |(_, columns)| usize::from(columns));
    for block in &article.blocks {
        terminal::out(render(block, width.clamp(20, WIDEST)) + "\n");
    }
}

fn render(block: &Block, width: usize) -> String {
    let text: String = block.spans.iter().map(|span| styled(span, block.kind)).collect();
    match block.kind {
        BlockKind::Heading => style(wrap(&text, "", width)).bold().to_string(),
        BlockKind::Paragraph => wrap(&text, "", width),
        BlockKind::Item(depth) => wrap(&text, &format!("{}- ", "  ".repeat(depth + 1)), width),
        BlockKind::Code => format!("    {}", text.trim_end_matches('\n').replace('\n', "\n    ")),
    }
}

fn wrap(text: &str, bullet: &str, width: usize) -> String {
    let indent = " ".repeat(bullet.len());
    let options = Options::new(width).initial_indent(bullet).subsequent_indent(&indent);
    let whole_words = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text.trim(), whole_words)
}

/// Colours where there are any. Without them, prose is marked as in Markdown.
fn styled(span: &Span, kind: BlockKind) -> String {
    let is_inline_code = span.is_code && kind != BlockKind::Code;
    if console::colors_enabled() {
        let style = match (span.is_emphasis, is_inline_code) {
            (true, _) => Style::new().yellow().bold(),
            (false, true) => Style::new().cyan(),
            (false, false) => Style::new(),
        };
        return style.apply_to(&span.text).to_string();
    }
    let star = if span.is_emphasis && kind != BlockKind::Code { "*" } else { "" };
    let tick = if is_inline_code { "`" } else { "" };
    format!("{star}{tick}{}{tick}{star}", span.text)
}
