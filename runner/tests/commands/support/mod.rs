//! A folder to run the binary in, and plain words for what it did.

pub mod mock;
pub mod stage;

use serde_json::Value;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

/// How long a test waits for something that must happen, before it fails instead of hanging.
const PATIENCE: Duration = Duration::from_mins(2);

/// The days in `tests/days`, which [`RUNNER`] links.
pub const DAYS: [&str; 5] = ["2015/1", "2015/2", "2015/3", "2016/25", "2017/1"];

/// The real runner, built with those days. Where there is no cargo, a variable names one.
static RUNNER: LazyLock<PathBuf> = LazyLock::new(|| match env::var_os("AOC_TEST_RUNNER") {
    Some(runner) => runner.into(),
    None => stage::runner_with_test_days(),
});

/// A current folder and a home.
pub struct Sandbox {
    pub dir: PathBuf,
    /// Whether its commands need the days of [`RUNNER`], which takes a moment to build.
    has_test_days: bool,
    pub env: Vec<(String, OsString)>,
    home: TempDir,
}

impl Sandbox {
    /// An empty folder outside any workspace, with a runner that has the tests' days.
    pub fn new() -> Self {
        Self { has_test_days: true, ..Self::without_days() }
    }

    /// The same, for commands that solve nothing.
    pub fn without_days() -> Self {
        let home = tempfile::tempdir().unwrap();
        let dir = home.path().join("my földer");
        fs::create_dir(&dir).unwrap();
        Self { dir, has_test_days: false, env: Vec::new(), home }
    }

    /// A new workspace, for the commands that build nothing.
    pub fn workspace() -> Self {
        let sandbox = Self::without_days();
        stage::lay_out(&stage::NEW_WORKSPACE, &sandbox.dir);
        sandbox
    }

    pub fn program(&self) -> &Path {
        if self.has_test_days { &RUNNER } else { env!("CARGO_BIN_EXE_tested-runner").as_ref() }
    }

    pub fn with(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.env.push((name.to_owned(), value.into()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.join(name)
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Where programs keep their settings in that home.
    pub fn settings(&self) -> PathBuf {
        self.home().join(if cfg!(target_os = "macos") {
            "Library/Application Support"
        } else {
            ".config"
        })
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.dir.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "no `{from}` in {name}:\n{text}");
        self.write(name, text.replacen(from, to, 1));
    }

    /// `program` with the words of `args`, cut off from the user's settings and from the site.
    pub fn start(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(&self.dir);
        let foreign = [
            "AOC",
            "ADVENT",
            "CARGO_PKG",
            "CARGO_MANIFEST",
            "CARGO_TARGET_DIR",
            "CARGO_BUILD",
            "GIT_",
            "RUST_MIN_STACK",
            "CRITERION",
            "CLICOLOR",
            "NO_COLOR",
            "RUST_BACKTRACE",
        ];
        for (name, _) in
            env::vars().filter(|(name, _)| foreign.iter().any(|start| name.starts_with(start)))
        {
            command.env_remove(name);
        }
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command.env(
                name,
                env::var_os(name).unwrap_or(env::home_dir().unwrap().join(folder).into()),
            );
        }
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, self.home())));
        command.envs(["XDG_CONFIG_HOME", "APPDATA"].map(|name| (name, self.settings())));
        // Refused as an address, so that only a test with a mock can send anything.
        command.env("AOC_BASE_URL", "nowhere").envs(self.env.iter().cloned());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, args: &str) -> Command {
        self.start(self.program(), args)
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn cargo(&self, args: &str) -> Ran {
        Ran::of(&mut self.start(env!("CARGO"), args))
    }

    /// Runs git, which must succeed, and gives what it printed.
    #[track_caller]
    pub fn git(&self, args: &str) -> String {
        let settings = "-c user.name=tests -c user.email=tests -c protocol.file.allow=always";
        Ran::of(&mut self.start("git", &format!("{settings} {args}"))).passes().out.clone()
    }

    /// Commits everything, in a new repository if there is none.
    pub fn commit(&self) {
        for args in ["init --initial-branch main", "add --all", "commit --allow-empty -m work"] {
            self.git(args);
        }
    }

    pub fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// Runs a command that the system kills in its first write to go past a few hundred bytes.
    #[cfg(unix)]
    #[track_caller]
    pub fn kill_in_mid_write(&self, args: &str) {
        let mut shell = self.start("sh", "-c");
        shell.arg(format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {args}")).arg(self.program());
        let ran = Ran::of(&mut shell);
        assert_eq!(ran.code, None, "it wasn't killed: {ran:?}");
    }

    /// Runs all of these at the same time.
    pub fn run_together(&self, commands: impl Iterator<Item = String>) -> Vec<Ran> {
        let children: Vec<_> = commands.map(|args| self.command(&args).spawn().unwrap()).collect();
        children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect()
    }
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { code: output.status.code(), out, err }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    fn check(&self, holds: bool, expectation: &str) -> &Self {
        assert!(
            holds,
            "expected {expectation}, got {:?} and:\n{}\n{}",
            self.code, self.out, self.err
        );
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        self.check(self.code == Some(code), &format!("exit status {code}"))
    }

    #[track_caller]
    pub fn passes(&self) -> &Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn fails(&self) -> &Self {
        self.exits(1)
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        self.check(self.out.contains(text) || self.err.contains(text), &format!("`{text}`"))
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        self.check(!self.out.contains(text) && !self.err.contains(text), &format!("no `{text}`"))
    }

    /// Each line of standard output, which must all be JSON.
    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Checks one field of every row, written with spaces between, and `-` where there is none.
    #[track_caller]
    pub fn has(&self, field: &str, values: &str) -> &Self {
        let shown = |row: &Value| match row.pointer(&format!("/{field}")) {
            None => "-".to_owned(),
            Some(value) => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        };
        let found: Vec<_> = self.rows().iter().map(shown).collect();
        self.check(found.join(" ") == values, &format!("{field}: {values}"))
    }
}

/// A command that is still running. It is killed when dropped.
pub struct Live {
    pub child: Child,
    lines: mpsc::Receiver<String>,
}

impl Live {
    pub fn new(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        Self::reading(command, reader)
    }

    /// Starts a command whose output arrives in `reader`.
    pub fn reading(mut command: Command, reader: impl Read + Send + 'static) -> Self {
        #[cfg(unix)]
        heed_ctrl_c();
        let child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let reader = BufReader::new(reader.take(1 << 24));
        thread::spawn(move || {
            reader.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Reads up to a line that holds `text`, and gives all that was read.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let mut seen = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            seen = seen + &line + "\n";
            if line.contains(text) {
                return seen;
            }
        }
        panic!("`{text}` never came, only:\n{seen}");
    }
}

/// A script starts its background jobs with that signal ignored, and children inherit that.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to set a signal's action")]
fn heed_ctrl_c() {
    use nix::sys::signal::{SigHandler, Signal, signal};
    // SAFETY: the default action runs none of our code.
    unsafe { signal(Signal::SIGINT, SigHandler::SigDfl) }.unwrap();
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came about that {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// `text` as PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
