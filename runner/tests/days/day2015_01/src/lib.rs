//! A puppet: part 1 does what the input's first line says, and part 2 what its last line says.

use aoc_runner_derive::{aoc, aoc_lib};
use std::hint::black_box;
use std::io::Read;
use std::{process, sync::mpsc, thread, time::Duration};

#[aoc(day1, part1)]
fn first(input: &str) -> Result<String, String> {
    obey(input.lines().next().unwrap_or("todo"))
}

#[aoc(day1, part2)]
fn last(input: &str) -> Option<String> {
    obey(input.lines().last().unwrap_or("todo")).ok()
}

fn obey(order: &str) -> Result<String, String> {
    match order {
        "todo" => todo!(),
        "refuse" => return Err("no such luck".into()),
        "panic" => panic!("the puppet tripped"),
        "overflow" => return Ok((black_box(u64::MAX) + 1).to_string()),
        "lose a worker" => _ = thread::spawn(|| black_box(u64::MAX) + 1).join(),
        "dismiss a worker" => {
            let (sender, _) = mpsc::channel();
            _ = thread::spawn(move || sender.send(1).unwrap()).join();
        }
        "abort" => process::abort(),
        "exit" => process::exit(0),
        "recurse" => return Ok(descend(u64::MAX).to_string()),
        "deep" => return Ok(descend(1_000_000).to_string()),
        "deep thread" => return Ok(thread::spawn(|| descend(200_000)).join().unwrap().to_string()),
        "stdin" => return Ok(std::io::stdin().bytes().count().to_string()),
        "draw" => return Ok("\n#  #\n#  #\n####\n#  #\n#  #\n".into()),
        "print" => {
            println!("{{\"loud\": \"\0\"}}");
            dbg!(order);
            print!("no line end");
        }
        "flood" => loop {
            println!("more");
        },
        "spawn" => {
            println!("pid {}", process::Command::new("sleep").arg("600").spawn().unwrap().id());
            return obey("hang");
        }
        "hang" => {
            println!("pid {} hangs", process::id());
            thread::sleep(Duration::from_secs(600));
        }
        "read a key" => {
            println!("press a key");
            return Ok(std::io::stdin().lines().next().unwrap().unwrap());
        }
        "raw" => {
            // As a terminal library does, it changes the settings, and reads past `std`.
            process::Command::new("stty").args(["raw", "-echo"]).status().unwrap();
            println!("pid {} is raw", process::id());
            let mut key = [0];
            std::fs::File::open("/dev/tty").unwrap().read_exact(&mut key).unwrap();
            return Ok(format!("key {}", key[0]));
        }
        "look around" => {
            use std::io::IsTerminal;
            print!("no line end");
            let (input, output, errors) = (std::io::stdin(), std::io::stdout(), std::io::stderr());
            return Ok(format!("{} {} {}", input.is_terminal(), output.is_terminal(), errors.is_terminal()));
        }
        _ if order.starts_with("meet ") => {
            // Two of these finish only if they run at the same time.
            let (mine, other) = order["meet ".len()..].split_once(' ').unwrap();
            println!("{mine} begins");
            std::fs::write(mine, "").unwrap();
            while !std::path::Path::new(other).exists() {
                thread::sleep(Duration::from_millis(1));
            }
            println!("{mine} ends");
        }
        _ if order.starts_with("fork, ") => {
            // A second copy of this program, which waits for ever on a pipe to itself.
            let (reader, writer) = std::io::pipe().unwrap();
            let mut copy = process::Command::new(std::env::current_exe().unwrap());
            copy.args(std::env::args_os().skip(1)).stdin(reader).stdout(writer);
            println!("pid {} is started", copy.spawn().unwrap().id());
            return obey(&order["fork, ".len()..]);
        }
        _ => {}
    }
    Ok(order.to_owned())
}

#[inline(never)]
fn descend(depth: u64) -> u64 {
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + 1 }
}

aoc_lib! { year = 2015 }
