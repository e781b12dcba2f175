//! A stand-in for the site, on loopback, with one account, whose id is 3. Its prose is invented, apart from the
//! few words by which a client tells replies apart.

use super::Sandbox;
use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;
use std::{fs, thread};

pub const COOKIE: &str = "53616c7465645f5f0123456789abcdef0123456789abcdef";
/// Every puzzle is to count lines: once in part 1, and a hundredfold in part 2.
pub const INPUT: &str = " a <\nb\nc\nd\ne\nf\ng\n";
const ANSWERS: [&str; 2] = ["7", "700"];
const LOG_IN: &str = r#"<a href="/2015/auth/login">[Log In]</a>"#;

#[derive(Clone)]
pub struct Mock {
    pub url: String,
    state: Arc<Mutex<MockState>>,
}

#[derive(Default)]
pub struct MockState {
    pub requests: Vec<Request>,
    /// By the path of the puzzle's page.
    pub stars: HashMap<String, usize>,
    /// The folder whose inputs are the account's own. Any that isn't there is [`INPUT`].
    pub inputs: Option<PathBuf>,
    /// Each is given in place of the usual reply, to the next request whose path ends so.
    script: VecDeque<(&'static str, Reply)>,
}

#[derive(Clone)]
pub struct Request {
    pub path: String,
    pub headers: String,
    pub body: String,
    pub time: Instant,
}

pub enum Reply {
    Whole(u16, String),
    /// Half of this body, and then the connection is closed.
    Cut(String),
    /// The same, with no length stated.
    CutWithoutLength(String),
    /// Half of this body, and then silence.
    Stalled(String),
}

impl Mock {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::default(),
        };
        let server = mock.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = server.clone();
                thread::spawn(move || server.serve(&stream));
            }
        });
        mock
    }

    /// The variables that lead a runner here, logged in.
    pub fn variables(&self) -> [(&str, &str); 3] {
        [("AOC_BASE_URL", &self.url), ("AOC_SESSION", COOKIE), ("AOC_CONTACT", "the tests")]
    }

    /// The sandbox, with those variables. An input that a test writes there is the account's own.
    pub fn visitor(&self, mut sandbox: Sandbox) -> Sandbox {
        self.state().inputs = Some(sandbox.path("input"));
        for (name, value) in self.variables() {
            sandbox = sandbox.with(name, value);
        }
        sandbox
    }

    pub fn state(&self) -> MutexGuard<'_, MockState> {
        self.state.lock().unwrap()
    }

    pub fn next(&self, path_end: &'static str, reply: Reply) {
        self.state().script.push_back((path_end, reply));
    }

    /// The requests so far whose paths end so.
    pub fn requests(&self, path_end: &str) -> Vec<Request> {
        self.state()
            .requests
            .iter()
            .filter(|request| request.path.ends_with(path_end))
            .cloned()
            .collect()
    }

    fn serve(&self, mut stream: &TcpStream) -> io::Result<()> {
        let (mut reader, mut headers, mut body) =
            (BufReader::new(stream), String::new(), String::new());
        while reader.read_line(&mut headers)? > 2 {}
        let headers = headers.to_lowercase();
        let length =
            headers.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        reader.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body)?;
        if !headers.ends_with("\r\n\r\n") || body.len() as u64 != length.unwrap_or(0) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let path = headers.split(' ').nth(1).unwrap_or_default().to_owned();
        let reply = self.state().reply(&Request { path, headers, body, time: Instant::now() });

        let (status, body, sent) = match &reply {
            Reply::Whole(status, body) => (*status, body, body.len()),
            Reply::Cut(body) | Reply::CutWithoutLength(body) | Reply::Stalled(body) => {
                (200, body, body.len() / 2)
            }
        };
        write!(
            stream,
            "HTTP/1.1 {status} X\r\nConnection: close\r\nLocation: {}/elsewhere\r\n",
            self.url
        )?;
        if !matches!(reply, Reply::CutWithoutLength(_)) {
            write!(stream, "Content-Length: {}\r\n", body.len())?;
        }
        stream.write_all(&[b"\r\n", &body.as_bytes()[..sent]].concat())?;
        if matches!(reply, Reply::Stalled(_)) {
            reader.read_to_end(&mut Vec::new())?;
        }
        Ok(())
    }
}

impl MockState {
    fn reply(&mut self, request: &Request) -> Reply {
        self.requests.push(request.clone());
        if let Some((_, reply)) = self.script.pop_front_if(|(end, _)| request.path.ends_with(*end))
        {
            return reply;
        }
        let is_known = request.headers.contains(&format!("cookie: session={COOKIE}\r"));
        let (puzzle, last) = request.path.rsplit_once('/').unwrap();
        let (status, body) = match (last, is_known) {
            ("settings", true) => (200, frame("<p>Dials: <code>ownerproof-3-17-ab</code></p>")),
            ("settings" | "answer", false) => (302, String::new()),
            ("input", true) => (200, self.input(puzzle).unwrap_or(INPUT.to_owned())),
            ("input", false) => {
                (400, "Puzzle inputs differ by user. Say who you are.\n".to_owned())
            }
            ("answer", true) => (200, verdict(&self.judge(puzzle, &request.body))),
            (_, true) => (200, page(self.stars.get(&request.path).copied().unwrap_or(0))),
            (_, false) => (200, logged_out_page()),
        };
        Reply::Whole(status, body)
    }

    fn input(&self, puzzle: &str) -> Option<String> {
        let name = format!("{}.txt", puzzle[1..].replace("day/", "day"));
        Some(fs::read_to_string(self.inputs.as_ref()?.join(name)).ok()? + "\n")
    }

    fn judge(&mut self, puzzle: &str, form: &str) -> String {
        let (level, answer) = form.trim_start_matches("level=").split_once("&answer=").unwrap();
        let stars = self.stars.entry(puzzle.to_owned()).or_default();
        if *stars == 2 || level != (*stars + 1).to_string() {
            return "Are you solving the right level? It seems not.".into();
        }
        let right = ANSWERS[*stars].parse().unwrap();
        let hint = match answer.parse::<i64>().map(|number| number.cmp(&right)) {
            Ok(Ordering::Equal) => {
                *stars += 1;
                return "That&#39;s the right answer! The kettle whistles.".into();
            }
            Ok(Ordering::Greater) => "; your answer is too high",
            Ok(Ordering::Less) => "; your answer is too low",
            Err(_) => "",
        };
        format!("That's not the right answer{hint}.  Please wait one minute, and have some tea.")
    }
}

fn frame(main: &str) -> String {
    format!(
        "<!DOCTYPE html><html><head><title>Day 1</title><script>let a = '<main>';</script></head>\
         <!-- <article>not this</article> --><body><header>[Log Out]</header>\
         <div id=\"sidebar\"><code><em>sponsor</em></code></div><main>{main}</main></body></html>"
    )
}

pub fn verdict(words: &str) -> String {
    frame(&format!("<article><p>{words}</p></article>"))
}

pub fn logged_out_page() -> String {
    page(0).replace("[Log Out]", LOG_IN)
}

pub fn page(stars: usize) -> String {
    let earned = |part: usize| match ANSWERS[..stars].get(part) {
        Some(answer) => format!("<p>Your puzzle answer was <code>{answer}</code>.</p>"),
        None => String::new(),
    };
    let one = "<article class=\"day-desc\"><h2>--- Day 1: Tea \"&amp;\" Tally ---</h2>\
        <p>The kettle keeps a <em>list</em>\u{1b}[2J&#7;, one cup to a line, and it would dearly like to \
        know how long that list has grown since the morning. For example:</p>\
        <pre><code>  x &lt;\n \n<em>y</em>\n</code></pre><ul><li>Count <code>&nbsp;1</code> a line.</li></ul>\
        <pre><code>p\nq\n'''\n</code></pre><p>That makes <code><em>3</em></code> cups.</p>\
        <p><em>How many after <code>9</code> o'clock?</em></p></article>";
    let two = "<article class=\"day-desc\"><h2 id=\"part2\">--- Part Two ---</h2>\
        <p>Each cup is a hundred sips: <em><code>300</code></em> in all, not <code>30</code>.</p></article>";
    let end = if stars == 2 { "<p>Both parts of this puzzle are complete! Bravo.</p>" } else { "" };
    frame(&[one, &earned(0), if stars > 0 { two } else { "" }, &earned(1), end].concat())
}
