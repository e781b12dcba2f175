//! The text of one part of a puzzle.

use crate::html::Node;
use anyhow::{Result, ensure};

/// Far more paragraphs than any part has, and far more elements inside each other.
const MOST_ELEMENTS: usize = 2000;

/// One part's text.
#[derive(Debug)]
pub struct Article {
    /// In reading order.
    pub blocks: Vec<Block>,
}

/// A heading, paragraph, list item or block of code.
#[derive(Debug)]
pub struct Block {
    /// Which of those it is.
    pub kind: BlockKind,
    /// Its text.
    pub spans: Vec<Span>,
}

/// The kinds of [`Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// The title, or `Part Two`.
    Heading,
    /// Prose.
    Paragraph,
    /// An item of a list that lies inside this many others.
    Item(usize),
    /// Preformatted text, in which every space counts.
    Code,
}

/// A run of text in one style.
#[derive(Debug)]
pub struct Span {
    /// Outside a block of code, it holds no line break.
    pub text: String,
    /// Whether the page highlights it.
    pub is_emphasis: bool,
    /// Whether it is code.
    pub is_code: bool,
}

impl Article {
    pub(crate) fn new(nodes: &[Node]) -> Result<Self> {
        let mut blocks = Vec::new();
        let mut block = Block { kind: BlockKind::Paragraph, spans: Vec::new() };
        let mut open_tags = Vec::new();
        for node in nodes {
            match node {
                Node::Open { tag, .. } => open_tags.push(tag.as_str()),
                Node::Close(tag) => {
                    if let Some(innermost) = open_tags.iter().rposition(|open| open == tag) {
                        open_tags.remove(innermost);
                    }
                }
                Node::Text(text) => block.push(text, &open_tags),
            }
            ensure!(
                open_tags.len().max(blocks.len()) <= MOST_ELEMENTS,
                "the puzzle's page is over the limit of {MOST_ELEMENTS} paragraphs or nested elements; read it in your browser"
            );
            if let Some(kind) = block.kind_of_next(node, &open_tags) {
                blocks.extend(Some(block).filter(|block| !block.is_blank()));
                block = Block { kind, spans: Vec::new() };
            }
        }
        blocks.push(block);
        blocks.retain(|block| !block.is_blank());
        Ok(Self { blocks })
    }

    /// The text as Markdown, for an editor.
    pub fn markdown(&self) -> String {
        self.blocks.iter().map(|block| block.markdown() + "\n\n").collect()
    }
}

impl Block {
    /// Its text, with no styles.
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }

    /// Its text without a final line break, if it is a block of code.
    pub(crate) fn code(&self) -> Option<String> {
        (self.kind == BlockKind::Code).then(|| self.text().trim_end_matches('\n').to_owned())
    }

    pub(crate) fn is_item(&self) -> bool {
        matches!(self.kind, BlockKind::Item(_))
    }

    fn is_blank(&self) -> bool {
        self.spans.iter().all(|span| span.text.trim().is_empty())
    }

    /// The kind of block that starts at `node`, or `None` if this block goes on.
    fn kind_of_next(&self, node: &Node, open_tags: &[&str]) -> Option<BlockKind> {
        let (Node::Open { tag, .. } | Node::Close(tag)) = node else { return None };
        let lists = open_tags.iter().filter(|tag| ["ul", "ol"].contains(tag)).count();
        match (tag.as_str(), node.opens(tag)) {
            ("pre", true) => Some(BlockKind::Code),
            _ if open_tags.contains(&"pre") => None,
            ("h2", true) => Some(BlockKind::Heading),
            ("li", true) => Some(BlockKind::Item(lists.saturating_sub(1).min(8))),
            // An item's first paragraph is the item.
            ("p", true) if matches!(self.kind, BlockKind::Item(_)) && self.is_blank() => None,
            ("p" | "h2" | "li" | "pre" | "br", _) => Some(BlockKind::Paragraph),
            _ => None,
        }
    }

    fn push(&mut self, text: &str, open_tags: &[&str]) {
        let is_emphasis = open_tags.iter().any(|tag| ["em", "b", "strong"].contains(tag));
        let is_code = open_tags.contains(&"code");
        let mut text = text.to_owned();
        if self.kind != BlockKind::Code {
            text = text.replace(['\n', '\t'], " ");
            while text.contains("  ") {
                text = text.replace("  ", " ");
            }
        }
        match self.spans.last_mut() {
            Some(last) if last.is_emphasis == is_emphasis && last.is_code == is_code => {
                last.text += &text;
            }
            _ => self.spans.push(Span { text, is_emphasis, is_code }),
        }
    }

    fn markdown(&self) -> String {
        let prose: String = self.spans.iter().map(Span::markdown).collect();
        match self.kind {
            BlockKind::Heading => format!("## {}", prose.trim_matches(['-', ' '])),
            BlockKind::Paragraph => prose.trim().to_owned(),
            BlockKind::Item(depth) => format!("{}- {}", "  ".repeat(depth), prose.trim()),
            BlockKind::Code => {
                let fence = fence(&self.text(), 3);
                format!("{fence}text\n{}\n{fence}", self.text().trim_end_matches('\n'))
            }
        }
    }
}

impl Span {
    /// Its marks go inside the spaces at its ends, since Markdown ignores them otherwise.
    fn markdown(&self) -> String {
        let core = self.text.trim_matches(' ');
        if core.is_empty() {
            return self.text.clone();
        }
        let mut marked = core.to_owned();
        if self.is_code {
            let (fence, gap) = (fence(core, 1), if core.contains('`') { " " } else { "" });
            marked = format!("{fence}{gap}{core}{gap}{fence}");
        } else {
            for special in "\\`*_[]<&#".chars() {
                marked = marked.replace(special, &format!("\\{special}"));
            }
        }
        let stars = if self.is_emphasis { "**" } else { "" };
        self.text.replacen(core, &format!("{stars}{marked}{stars}"), 1)
    }
}

/// At least `least` backticks, and more than any run of them in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
