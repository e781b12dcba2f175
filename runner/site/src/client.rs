//! Requests: identified, spaced, limited in time and size, and never redirected or repeated.

use crate::calendar;
use crate::endpoint::Endpoint;
use crate::html;
use crate::login::Cookie;
use crate::network::{Network, never_connected};
use crate::page::Page;
use crate::reply::{Kind, Reply};
use crate::stars::{self, Stars};
use crate::state;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use cases::files::{self, Lock};
use cases::id::{Id, Part};
use cases::input;
use cases::text;
use serde_json::Value;
use std::io::Cursor;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};
use ureq::http::Response;
use ureq::{Agent, Body, SendBody};

/// The most that is read of one reply. The largest real inputs are a few hundred kilobytes.
const LONGEST_REPLY: u64 = 8 << 20;
const LAST_REQUEST: &str = "last-request";

/// A connection to the site, for one account or for none.
pub struct Client {
    agent: Agent,
    endpoint: Endpoint,
    network: Network,
    cookie: Option<Cookie>,
}

/// The right to send one request now. Other processes wait for theirs until this is dropped.
pub struct Turn<'a> {
    client: &'a Client,
    lock: Lock,
}

/// A request that drew no reply that can be used.
pub struct Unanswered {
    /// What happened instead.
    pub error: Error,
    /// False if the site certainly didn't act on it.
    pub may_have_arrived: bool,
}

/// A whole reply.
struct Received {
    status: u16,
    is_html: bool,
    /// Whether its headers would have revealed a body that was cut short.
    has_known_length: bool,
    body: Vec<u8>,
}

impl Client {
    /// A client that names `contact` as the person or project to reach about its requests.
    pub fn new(cookie: Option<Cookie>, contact: &str) -> Result<Self> {
        ensure!(!contact.contains(char::is_control), "the contact must be one plain line");
        let ascii =
            |c: char| if c.is_ascii() { c.to_string() } else { c.escape_unicode().to_string() };
        let contact: String = contact.chars().map(ascii).collect();
        let endpoint = Endpoint::from_env()?;
        let network = if endpoint.is_mock { Network::default() } else { Network::from_env()? };
        #[expect(deprecated, reason = "the other provider takes minutes to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut config = Agent::config_builder()
            .user_agent(format!("aoc-workspace/{} ({contact})", cases::version()))
            .timeout_global(Some(endpoint.timeout))
            .tls_config(network.tls.clone())
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false);
        if endpoint.is_mock {
            config = config.proxy(None);
        }
        Ok(Self { agent: config.build().new_agent(), endpoint, network, cookie })
    }

    /// Asks whether the cookie is live, and gives it back if so.
    pub fn check_login(self) -> Result<Cookie> {
        self.view("/settings")?;
        self.cookie.context("there is no cookie to check")
    }

    /// The account's input, exactly as the site gives it.
    pub fn input(&self, id: Id) -> Result<Vec<u8>> {
        let received = self.turn()?.get(&format!("{}/input", path(id)))?;
        self.check_status(&received)?;
        let is_whole = received.has_known_length || received.body.ends_with(b"\n");
        ensure!(is_whole, "the input arrived cut short; try again");
        let checked = text::decode(received.body.clone()).and_then(input::check);
        if checked.is_err() {
            let nodes = html::parse(&self.text(&received));
            let asks_for_login = received.body.starts_with(b"Puzzle inputs differ by user");
            ensure!(!asks_for_login && !html::is_logged_out(&nodes), self.refused());
        }
        let is_markup = received.is_html && received.body.trim_ascii_end().ends_with(b">");
        ensure!(
            checked.is_ok() && !is_markup,
            "the site's reply is no puzzle input; try again later"
        );
        Ok(received.body)
    }

    /// The puzzle's page, as the account sees it.
    pub fn page(&self, id: Id) -> Result<Page> {
        let received = self.turn()?.get(&path(id))?;
        self.check_status(&received)?;
        let page = Page::parse(self.text(&received))?;
        ensure!(!(page.is_logged_out && self.cookie.is_some()), self.refused());
        Ok(page)
    }

    /// The account's stars, from the year's calendar.
    pub fn stars(&self, year: u16) -> Result<Stars> {
        stars::parse(&self.view(&format!("/{year}"))?)
    }

    /// A private leaderboard's JSON, or null if the reply is none.
    pub(crate) fn leaderboard(&self, year: u16, id: u64) -> Result<Value, Unanswered> {
        let failed = |may_have_arrived, error| Unanswered { error, may_have_arrived };
        let path = format!("/{year}/leaderboard/private/view/{id}.json");
        let received = self.turn().map_err(|error| failed(false, error))?.try_get(&path);
        let received =
            received.map_err(|it| failed(!never_connected(&it), self.network.explain(&it)))?;
        let checked = match received.status {
            // A dead cookie draws the same reply, so that is ruled out first.
            300..=404 => self.view("/settings").and(Err(anyhow!(
                "you aren't on board {id}, or there is no such board; check its id, or join it \
                 on the site"
            ))),
            _ => self.check_status(&received),
        };
        checked.map_err(|error| failed(true, error))?;
        Ok(serde_json::from_str(&self.text(&received)).unwrap_or_default())
    }

    /// A page, which must be the account's view of it.
    fn view(&self, path: &str) -> Result<Vec<html::Node>> {
        let received = self.turn()?.get(path)?;
        self.check_status(&received)?;
        let nodes = html::parse(&self.text(&received));
        ensure!(!html::is_logged_out(&nodes), self.refused());
        Ok(nodes)
    }

    /// Waits until a request may be sent.
    pub fn turn(&self) -> Result<Turn<'_>> {
        let spacing = self.endpoint.spacing;
        let path = state::path(LAST_REQUEST)?;
        let lock = files::lock_beside(&path)?;
        if let Some(last) = state::read_time(&path) {
            thread::sleep(spacing.saturating_sub(last.elapsed().unwrap_or_default()));
        }
        state::write_time(&lock, &path, SystemTime::now())?;
        Ok(Turn { client: self, lock })
    }

    /// When the account's last lock-out ends, or ended.
    pub fn locked_until(&self) -> Result<Option<SystemTime>> {
        Ok(state::read_time(&self.lock_out_file()?))
    }

    fn lock_out_file(&self) -> Result<PathBuf> {
        state::path(&format!("lock-out-{}", self.account()))
    }

    /// A name for the login that doesn't give it away.
    pub(crate) fn account(&self) -> String {
        text::sha256(self.cookie.as_ref().map_or("", |cookie| &cookie.value))[..8].to_owned()
    }

    fn check_status(&self, received: &Received) -> Result<()> {
        match received.status {
            200 => Ok(()),
            300..=400 => Err(self.refused()),
            404 if self.text(received).contains("before it unlocks") => {
                bail!("the site says that the puzzle is still locked; check this machine's clock")
            }
            404 => bail!("the site has no such puzzle (status 404); check the year and day"),
            500 => bail!(
                "the site failed (status 500), as it does on a malformed cookie; check the one \
                 from {}, or try again later",
                self.source()
            ),
            status => bail!("the site answered with status {status}; try again later"),
        }
    }

    /// The error for a cookie that the site doesn't know.
    pub fn refused(&self) -> Error {
        anyhow!(
            "the site refused the login from {}; renew it with `cargo day login`",
            self.source()
        )
    }

    fn source(&self) -> &str {
        self.cookie.as_ref().map_or("nowhere", |cookie| &cookie.source)
    }

    /// A body that may be shown or stored, so without the cookie, should a server echo it.
    fn text(&self, received: &Received) -> String {
        let text = String::from_utf8_lossy(&received.body);
        match self.cookie.as_ref().filter(|cookie| cookie.value.len() >= 16) {
            Some(cookie) => text.replace(&cookie.value, "(cookie)"),
            None => text.into_owned(),
        }
    }
}

impl Turn<'_> {
    /// Remembers a lock-out that starts now, before any other process has its turn.
    pub fn lock_out(&self, length: Duration) -> Result<()> {
        state::write_time(&self.lock, &self.client.lock_out_file()?, calendar::now()? + length)
    }

    /// Sends an answer, once.
    pub fn answer(&self, id: Id, part: Part, answer: &str) -> Result<Reply, Unanswered> {
        let client = self.client;
        let request = client.agent.post(format!("{}{}/answer", client.endpoint.base, path(id)));
        let mut form = Cursor::new(format!("level={part}&answer={}", form_value(answer)));
        let response = self
            .identified(request)
            .content_type("application/x-www-form-urlencoded")
            .header("Content-Length", form.get_ref().len())
            .send(SendBody::from_reader(&mut form));
        // The form is read only once a connection has taken the headers, whatever the error says.
        let received = response.and_then(receive).map_err(|error| Unanswered {
            may_have_arrived: form.position() > 0,
            error: client.network.explain(&error),
        })?;
        let may_have_arrived = !matches!(received.status, 300..=404);
        client.check_status(&received).map_err(|error| Unanswered { error, may_have_arrived })?;
        match Reply::parse(&client.text(&received)) {
            Reply { kind: Kind::LoggedOut, .. } => {
                Err(Unanswered { error: client.refused(), may_have_arrived: false })
            }
            reply => Ok(reply),
        }
    }

    fn get(self, path: &str) -> Result<Received> {
        self.try_get(path).map_err(|error| self.client.network.explain(&error))
    }

    fn try_get(&self, path: &str) -> Result<Received, ureq::Error> {
        let request = self.client.agent.get(format!("{}{path}", self.client.endpoint.base));
        self.identified(request).call().and_then(receive)
    }

    fn identified<B>(&self, request: ureq::RequestBuilder<B>) -> ureq::RequestBuilder<B> {
        match &self.client.cookie {
            Some(cookie) => request.header("Cookie", format!("session={}", cookie.value)),
            None => request,
        }
    }
}

impl Drop for Turn<'_> {
    /// The spacing counts from a request's end. Its start is on file already, in case of a crash.
    fn drop(&mut self) {
        if let Ok(path) = state::path(LAST_REQUEST) {
            let _ = state::write_time(&self.lock, &path, SystemTime::now());
        }
    }
}

fn path(id: Id) -> String {
    format!("/{}/day/{}", id.year, id.day)
}

fn receive(mut response: Response<Body>) -> Result<Received, ureq::Error> {
    let has = |header| response.headers().contains_key(header);
    Ok(Received {
        status: response.status().as_u16(),
        has_known_length: has("content-length") || has("transfer-encoding"),
        is_html: response.body().mime_type() == Some("text/html"),
        body: response.body_mut().with_config().limit(LONGEST_REPLY).read_to_vec()?,
    })
}

/// `text` as a browser puts it in a form.
fn form_value(text: &str) -> String {
    let encoded = text.bytes().map(|byte| match byte {
        b' ' => "+".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"*-._".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    });
    encoded.collect()
}
