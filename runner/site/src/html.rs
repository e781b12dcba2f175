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

    /// Whether this is text that holds these words.
    pub fn says(&self, words: &str) -> bool {
        matches!(self, Self::Text(text) if text.contains(words))
    }
}

pub fn parse(html: &str) -> Vec<Node> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut nodes: Vec<Node> = Vec::new();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let is_hidden =
            nodes.last().is_some_and(|last| last.opens("script") || last.opens("style"));
        match token {
            Token::StartTag(tag) => {
                let attribute = |name: &[u8]| {
                    tag.attributes.get(name).map_or(String::new(), |bytes| clean(bytes))
                };
                let (class, href) = (attribute(b"class"), attribute(b"href"));
                nodes.push(Node::Open { tag: clean(&tag.name), class, href });
            }
            Token::EndTag(tag) => nodes.push(Node::Close(clean(&tag.name))),
            Token::String(text) if !is_hidden => nodes.push(Node::Text(clean(&text))),
            _ => {}
        }
    }
    nodes
}

/// The text without control characters, so that none can reach a terminal or a file.
fn clean(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

/// The content of the first element with this tag, if its end tag is there.
pub fn inside<'a>(nodes: &'a [Node], tag: &str) -> Option<&'a [Node]> {
    let rest = &nodes[nodes.iter().position(|node| node.opens(tag))? + 1..];
    Some(&rest[..rest.iter().position(|node| node.closes(tag))?])
}

/// All the text, on one line with single spaces.
pub fn text(nodes: &[Node]) -> String {
    let mut all = String::new();
    for node in nodes {
        if let Node::Text(text) = node {
            all += text;
        } else if node.closes("p") || node.opens("br") {
            all.push(' ');
        }
    }
    all.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether this is the view that the site gives to someone who isn't logged in.
pub fn is_logged_out(nodes: &[Node]) -> bool {
    nodes.iter().any(|it| matches!(it, Node::Open { href, .. } if href.ends_with("/auth/login")))
}
