//! A puzzle's page.

use crate::article::{Article, BlockKind};
use crate::html::{self, Node};
use anyhow::{Context, Result, ensure};
use cases::{Answers, Limit, Part};

/// What a puzzle's page shows.
#[derive(Debug)]
pub struct Page {
    /// Without the day's number.
    pub title: String,
    /// Part 1's text, and part 2's once it is open.
    pub articles: Vec<Article>,
    /// The answers for which the account has its stars.
    pub earned: Answers,
    /// Whether the account has both stars. A year's last day shows only one answer even then.
    pub is_complete: bool,
    /// Whether it is the view for someone who isn't logged in.
    pub is_logged_out: bool,
    /// The page as it came.
    pub html: String,
}

impl Page {
    /// Reads a page, unless it is no puzzle or is cut short.
    pub fn parse(html: String) -> Result<Self> {
        const NO_PUZZLE: &str = "the site's reply is no whole puzzle page; try again later";
        let (limit, remedy) = (Limit::SHORT, "read it in your browser");
        ensure!(
            html.len() <= limit.bytes,
            "the puzzle's page is over the limit of {limit}; {remedy}"
        );
        let nodes = html::parse(&html);
        let main = html::inside(&nodes, "main").context(NO_PUZZLE)?;
        let (mut articles, mut earned) = (Vec::new(), Answers::default());
        for (part, section) in Part::BOTH.into_iter().zip(main.split(Node::opens_puzzle).skip(1)) {
            let end = section.iter().position(|node| node.closes("article")).context(NO_PUZZLE)?;
            articles.push(Article::new(&section[..end])?);
            earned[part] = earned_answer(&section[end..]);
        }
        let title = title(articles.first().context(NO_PUZZLE)?).unwrap_or_default();
        let is_complete = earned[Part::Two].is_some()
            || main.iter().any(|node| node.says("Both parts of this puzzle are complete"));
        let is_logged_out = html::is_logged_out(&nodes);
        Ok(Self { title, articles, earned, is_complete, is_logged_out, html })
    }

    /// Whether a block of code, or a piece of code in the prose, is exactly this text.
    pub fn quotes(&self, text: &str) -> bool {
        let mut blocks = self.articles.iter().flat_map(|article| &article.blocks);
        blocks.any(|block| {
            block.code().as_deref() == Some(text)
                || block.spans.iter().any(|span| span.is_code && span.text == text)
        })
    }
}

/// The `Title` of the heading `--- Day 1: Title ---`.
fn title(article: &Article) -> Option<String> {
    let heading = article.blocks.iter().find(|block| block.kind == BlockKind::Heading)?.text();
    Some(heading.split_once(": ")?.1.trim().trim_end_matches("---").trim().to_owned())
}

/// The answer among the nodes that follow an article.
fn earned_answer(nodes: &[Node]) -> Option<String> {
    let lead = nodes.iter().position(|node| node.says("Your puzzle answer was"))?;
    let paragraph = nodes[lead..].split(|node| node.closes("p")).next()?;
    html::inside(paragraph, "code").map(html::text)
}
