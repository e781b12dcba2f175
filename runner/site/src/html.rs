//! A page as a flat list of tags and text, with entities decoded and comments dropped.

use html5gum::{DefaultEmitter, Token, Tokenizer};

pub enum Node {
    Open { tag: String, class: String, href: String },
    Close(String),
    Text(String),
}

impl Node {
    pub fn opens(&self, name: &str) -> bool {
        matches!(self, Self::Open { tag, .. } if tag == name)
    }

    pub fn closes(&self, name: &str) -> bool {
        matches!(self, Self::Close(tag) if tag == name)
    }

    /// Whether this opens a part of a puzzle's text.
    pub fn opens_puzzle(&self) -> bool {
        matches!(self, Self::Open { tag, class, .. } if tag == "article" && class.contains("day-desc"))
    }
}

pub fn parse(html: &str) -> Vec<Node> {
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut nodes = Vec::new();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let is_code = nodes.last().is_some_and(|n: &Node| n.opens("script") || n.opens("style"));
        match token {
            Token::StartTag(tag) => {
                let attribute = |name: &str| {
                    tag.attributes.get(name.as_bytes()).map(|it| string(it)).unwrap_or_default()
                };
                let (class, href) = (attribute("class"), attribute("href"));
                nodes.push(Node::Open { tag: string(&tag.name), class, href });
            }
            Token::EndTag(tag) => nodes.push(Node::Close(string(&tag.name))),
            Token::String(text) if !is_code => nodes.push(Node::Text(harmless(&string(&text)))),
            _ => {}
        }
    }
    nodes
}

/// Without control characters, so that none can reach a terminal or a file.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

/// The content of the element that `nodes` starts with, if its end tag is there.
pub fn inside<'a>(nodes: &'a [Node], tag: &str) -> Option<&'a [Node]> {
    nodes.get(1..nodes.iter().position(|node| node.closes(tag))?)
}

/// All the text, on one line with single spaces.
pub fn text(nodes: &[Node]) -> String {
    let pieces = nodes.iter().map(|node| match node {
        Node::Text(text) => text,
        _ if node.closes("p") || node.opens("br") => " ",
        _ => "",
    });
    pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether this is the view that the site gives to someone who isn't logged in.
pub fn is_logged_out(nodes: &[Node]) -> bool {
    nodes
        .iter()
        .any(|node| matches!(node, Node::Open { href, .. } if href.ends_with("/auth/login")))
}
