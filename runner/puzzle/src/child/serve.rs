//! The child's side.

use super::{FLAG, MARK, Message, Request};
use crate::day::{ArcStr, Day};
use crate::outcome::Ending;
use crate::platform;
use crate::solve::{HeapMeter, solve};
use anyhow::{Context, Result, ensure};
use std::io::{self, BufRead, Read, Write};
use std::time::Duration;
use std::{env, process, thread};

/// If this process was started as a child, answers its parent and never returns.
pub fn serve_if_asked(days: &[Day], meter: Option<HeapMeter>) {
    if env::args_os().nth(1).is_none_or(|argument| argument != FLAG) {
        return;
    }
    let reply = answer(days, meter)
        .unwrap_or_else(|error| Message::Solved(Ending::Error(format!("{error:#}")).into()));
    // Held to the end, so that a thread which is still printing can't cut into the reply.
    let mut stdout = io::stdout().lock();
    let _ = stdout.flush();
    send(&reply);
    platform::finish_tree();
}

fn answer(days: &[Day], meter: Option<HeapMeter>) -> Result<Message> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let Request::Solve { id, key, params, input_bytes } = serde_json::from_str(&line)? else {
        return Ok(Message::Keys(days.iter().flat_map(Day::keys).collect()));
    };
    let solution = days.iter().find(|day| day.id == id).and_then(|day| day.solution(&key));
    let solution = solution.context("the day was rebuilt during the run; run it again")?;
    let input = read_input(input_bytes)?;
    thread::Builder::new().stack_size(1 << 16).spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(50));
            send(&Message::Heartbeat);
        }
    })?;
    Ok(Message::Solved(solve(solution, input, &params, meter)))
}

fn read_input(bytes: usize) -> Result<ArcStr> {
    let mut text = String::new();
    text.try_reserve_exact(bytes).context("the input doesn't fit in memory")?;
    io::stdin().read_to_string(&mut text)?;
    ensure!(text.len() == bytes, "the input arrived cut short");
    Ok(ArcStr::from(&text))
}

/// Sends one message. If nobody listens, the parent has died, and no solver may outlive it.
fn send(message: &Message) {
    let json = serde_json::to_vec(message).unwrap_or_default();
    if io::stderr().write_all(&[MARK, &json, b"\n"].concat()).is_err() {
        platform::kill_tree(process::id());
        process::exit(1);
    }
}
