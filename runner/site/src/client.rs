//! Requests: identified, spaced, limited in time and size, and never redirected or repeated.

use crate::endpoint::Endpoint;
use crate::leaderboard::{self, BoardAddress};
use crate::{Cookie, Page, Reply, ReplyKind, Stars, calendar, html, inputs, network, stars, state};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use cases::{Id, Lock, Part, files, input, text};
use serde_json::Value;
use std::io::Cursor;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder, SendBody};

/// The most that is read of one reply. The largest real inputs are a few hundred kilobytes.
const LONGEST_REPLY: u64 = 8 << 20;
const LAST_REQUEST: &str = "last-request";

/// A connection to the site, for one account or for none.
pub struct Client {
    agent: Agent,
    endpoint: Endpoint,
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
    /// The body as it may be shown or stored: without the cookie, should a server echo it.
    text: String,
}

impl Client {
    /// A client that names `contact` as the person or project to reach about its requests.
    pub fn new(cookie: Option<Cookie>, contact: &str) -> Result<Self> {
        ensure!(!contact.contains(char::is_control), "the contact must be one plain line");
        let mut name = format!("aoc-workspace/{} ({contact})", cases::VERSION);
        // A header holds only ASCII.
        for letter in contact.chars().filter(|letter| !letter.is_ascii()) {
            name = name.replace(letter, &letter.escape_unicode().to_string());
        }
        let endpoint = Endpoint::from_env()?;
        network::check_proxy()?;
        #[expect(deprecated, reason = "the other provider takes minutes to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut config = Agent::config_builder()
            .user_agent(name)
            .timeout_global(Some(endpoint.timeout))
            .tls_config(network::tls()?)
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false);
        if endpoint.is_mock {
            config = config.proxy(None);
        }
        Ok(Self { agent: config.build().new_agent(), endpoint, cookie })
    }

    /// Asks whether the cookie is live, and gives it back if so.
    pub fn check_login(self) -> Result<Cookie> {
        self.view("/settings")?;
        self.cookie.context("there is no cookie to check")
    }

    /// The account's input, exactly as the site gives it.
    pub fn input(&self, id: Id) -> Result<Vec<u8>> {
        let Received { body, text, has_known_length, is_html, .. } =
            self.get(&format!("{}/input", path(id)))?;
        let is_whole = has_known_length || body.ends_with(b"\n");
        ensure!(is_whole, "the input arrived cut short; try again");
        let is_markup = is_html && body.trim_ascii_end().ends_with(b">");
        let (Ok(input), false) = (text::decode(body.clone()).and_then(input::check), is_markup)
        else {
            let asks_for_login = text.starts_with("Puzzle inputs differ by user");
            ensure!(!asks_for_login && !html::is_logged_out(&html::parse(&text)), self.refused());
            bail!("the site's reply is no puzzle input; try again later");
        };
        inputs::remember(&self.account(), id, &text::sha256(input))?;
        Ok(body)
    }

    /// Whether `text` is the account's input. This downloads the input, unless this login has done so.
    pub fn is_own_input(&self, id: Id, text: &str) -> Result<bool> {
        if inputs::digest(&self.account(), id)?.is_none() {
            self.input(id)?;
        }
        Ok(inputs::digest(&self.account(), id)? == Some(text::sha256(text)))
    }

    /// The puzzle's page, as the account sees it.
    pub fn page(&self, id: Id) -> Result<Page> {
        let page = Page::parse(self.get(&path(id))?.text)?;
        ensure!(self.cookie.is_none() || !page.is_logged_out, self.refused());
        Ok(page)
    }

    /// The account's stars, from the year's calendar.
    pub fn stars(&self, year: u16) -> Result<Stars> {
        stars::parse(&self.view(&format!("/{year}"))?)
    }

    /// The site's number for the account, if its settings page shows that.
    pub(crate) fn user_id(&self) -> Result<Option<u64>> {
        ensure!(self.cookie.is_some(), "there is no login");
        // The page holds a code for proving who you are: `ownerproof-ID-…`.
        let text = html::text(&self.view("/settings")?);
        let (_, proof) = text.split_once("ownerproof-").unwrap_or_default();
        Ok(proof.split('-').next().and_then(|id| id.parse().ok()))
    }

    /// A private leaderboard's JSON.
    pub(crate) fn board(&self, year: u16, address: &BoardAddress) -> Result<Value, Unanswered> {
        let mut path = format!("/{year}/leaderboard/private/view/{}.json", address.id);
        if let Some(key) = &address.view_key {
            path += "?view_key=";
            path.extend(form_urlencoded::byte_serialize(key.as_bytes()));
        }
        let board = self.board_in(&self.request(&path)?, address);
        board.map_err(|error| Unanswered { error, may_have_arrived: true })
    }

    fn board_in(&self, received: &Received, address: &BoardAddress) -> Result<Value> {
        if let 300..=404 = received.status {
            let id = address.id;
            ensure!(
                address.view_key.is_none(),
                "the site refused the read-only link of board {id}; paste a new one or, to use your \
                 login, delete any {}",
                leaderboard::copy::key_file(id)?.display()
            );
            // A dead cookie draws the same reply, so that is ruled out first.
            self.view("/settings")?;
            let remedy = "check its id, or join it on the site";
            bail!("you aren't on board {id}, or there is no such board; {remedy}");
        }
        self.check_status(received)?;
        let board = serde_json::from_str(&received.text).unwrap_or_default();
        leaderboard::members(&board)?;
        Ok(board)
    }

    /// A page, which must be the account's view of it.
    fn view(&self, path: &str) -> Result<Vec<html::Node>> {
        let nodes = html::parse(&self.get(path)?.text);
        ensure!(!html::is_logged_out(&nodes), self.refused());
        Ok(nodes)
    }

    /// The reply for `path`, which must have status 200.
    fn get(&self, path: &str) -> Result<Received> {
        let received = self.request(path).map_err(|unanswered| unanswered.error)?;
        self.check_status(&received)?;
        Ok(received)
    }

    /// Waits for a turn, and asks for `path`.
    fn request(&self, path: &str) -> Result<Received, Unanswered> {
        let _turn = self.turn().map_err(|error| Unanswered { error, may_have_arrived: false })?;
        let request = self.agent.get(format!("{}{path}", self.endpoint.base));
        self.with_cookie(request).call().and_then(|it| self.receive(it)).map_err(|error| {
            Unanswered {
                may_have_arrived: !network::never_connected(&error),
                error: network::explain(&error),
            }
        })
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
            404 if received.text.contains("before it unlocks") => {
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
    fn refused(&self) -> Error {
        let source = self.source();
        anyhow!("the site refused the login from {source}; renew it with `cargo day login`")
    }

    fn source(&self) -> &str {
        self.cookie.as_ref().map_or("nowhere", |cookie| &cookie.source)
    }

    fn with_cookie<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.cookie {
            Some(cookie) => request.header("Cookie", format!("session={}", cookie.value)),
            None => request,
        }
    }

    fn receive(&self, response: Response<Body>) -> Result<Received, ureq::Error> {
        let (head, mut stream) = response.into_parts();
        let body = stream.with_config().limit(LONGEST_REPLY).read_to_vec()?;
        let mut text = String::from_utf8_lossy(&body).into_owned();
        if let Some(cookie) = self.cookie.as_ref().filter(|cookie| cookie.value.len() >= 16) {
            text = text.replace(&cookie.value, "(cookie)");
        }
        let has_known_length = head.headers.contains_key("content-length")
            || head.headers.contains_key("transfer-encoding");
        let is_html = stream.mime_type() == Some("text/html");
        Ok(Received { status: head.status.as_u16(), is_html, has_known_length, body, text })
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
        let answer: String = form_urlencoded::byte_serialize(answer.as_bytes()).collect();
        let mut form = Cursor::new(format!("level={part}&answer={answer}"));
        let response = client
            .with_cookie(request)
            .content_type("application/x-www-form-urlencoded")
            .header("Content-Length", form.get_ref().len())
            .send(SendBody::from_reader(&mut form));
        // The form is read only once there is a connection, so an unread one certainly never left.
        let received = response.and_then(|it| client.receive(it)).map_err(|error| Unanswered {
            may_have_arrived: form.position() > 0,
            error: network::explain(&error),
        })?;
        let may_have_arrived = !matches!(received.status, 300..=404);
        client.check_status(&received).map_err(|error| Unanswered { error, may_have_arrived })?;
        let reply = Reply::parse(&received.text);
        if reply.kind == ReplyKind::LoggedOut {
            return Err(Unanswered { error: client.refused(), may_have_arrived: false });
        }
        Ok(reply)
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

/// The address of a puzzle's page.
pub fn page_url(id: Id) -> Result<String> {
    Ok(Endpoint::from_env()?.base + &path(id))
}

fn path(id: Id) -> String {
    format!("/{}/day/{}", id.year, id.day)
}
