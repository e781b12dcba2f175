//! Times `common` against code that checks nothing, on generated inputs of real size:
//!
//! ```sh
//! cargo bench -p testkit --bench helpers [--profile dev]
//! ```
//!
//! The two take turns, and each keeps its quickest batch, so a busy machine slows both alike.

use common::{Cursor, Result};
use std::hint::black_box;
use std::time::Instant;

fn main() {
    let mut state = 1_u64;
    let mut below = |limit: i64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33).cast_signed() % limit
    };
    let machines = text(320, || {
        let [a, b, c, d, x, y] = [90, 90, 90, 90, 20_000, 20_000].map(|limit| 10 + below(limit));
        format!("Button A: X+{a}, Y+{b}\nButton B: X+{c}, Y+{d}\nPrize: X={x}, Y={y}\n")
    });
    let pairs = text(1000, || format!("{}   {}", 10_000 + below(90_000), 10_000 + below(90_000)));
    let robots = text(500, || {
        format!("p={},{} v={},{}", below(101), below(103), below(199) - 99, below(199) - 99)
    });
    let games = text(100, || {
        let draws = (0..6 + below(12))
            .map(|_| format!("{} {}", 1 + below(15), COLOURS[below(3) as usize].0));
        let draws = draws.collect::<Vec<_>>().join(", ");
        format!("Game {}: {draws}", below(100))
    });
    let maze = text(141, || (0..141).map(|_| if below(2) == 0 { '#' } else { '.' }).collect());
    let costs = text(100, || (0..100).map(|_| below(10).to_string()).collect());

    println!("{:24}{:>10}{:>10}{:>7}", "µs", "common", "unchecked", "ratio");
    race(
        "integers",
        &machines,
        |text| common::integers::<i64>(text),
        |text| numbers(text).collect(),
    );
    race(
        "lines of two numbers",
        &pairs,
        |text| common::lines(text, |line| Ok([line.number()?, line.number()?])),
        groups,
    );
    race(
        "scan",
        &robots,
        |text| common::lines(text, |line| line.scan("p={},{} v={},{}")),
        groups::<4>,
    );
    race(
        "number and choice",
        &games,
        |text| common::lines(text, game),
        |text| text.lines().map(unchecked_game).collect(),
    );
    race(
        "grid",
        &maze,
        |text| Ok(black_box(common::grid(text, Some)?)[(140, 140)]),
        |text| char::from(cells(text)[141 * 141 - 1]),
    );
    race(
        "grid with to_digit",
        &costs,
        |text| Ok(black_box(common::grid(text, |c| c.to_digit(10))?)[(99, 99)]),
        |text| u32::from(cells(text)[100 * 100 - 1] - b'0'),
    );
    race(
        "grid with a match",
        &maze,
        |text| Ok(black_box(common::grid(text, tile)?)[(140, 140)] == Tile::Wall),
        |text| cells(text)[141 * 141 - 1] == b'#',
    );
    race(
        "byte_grid",
        &maze,
        |text| Ok(common::byte_grid(text)?[(140, 140)]),
        |text| cells(text)[141 * 141 - 1],
    );
}

fn text(lines: usize, line: impl FnMut() -> String) -> String {
    std::iter::repeat_with(line).take(lines).collect::<Vec<_>>().join("\n")
}

fn race<T: PartialEq>(
    name: &str,
    text: &str,
    checked: fn(&str) -> Result<T>,
    unchecked: fn(&str) -> T,
) {
    assert!(checked(text) == Ok(unchecked(text)), "{name}: the two read different things");
    let batch = |run: &dyn Fn()| {
        let start = Instant::now();
        (0..10).for_each(|_| run());
        start.elapsed().as_secs_f64() * 1e6 / 10.0
    };
    let (mut ours, mut base) = (f64::MAX, f64::MAX);
    for _ in 0..1000 {
        ours = ours.min(batch(&|| drop(black_box(checked(black_box(text))))));
        base = base.min(batch(&|| drop(black_box(unchecked(black_box(text))))));
    }
    println!("{name:24}{ours:10.1}{base:10.1}{:7.2}", ours / base);
}

#[derive(PartialEq)]
enum Tile {
    Wall,
    Open,
    Start,
    End,
}

fn tile(c: char) -> Option<Tile> {
    match c {
        '#' => Some(Tile::Wall),
        '.' => Some(Tile::Open),
        'S' => Some(Tile::Start),
        'E' => Some(Tile::End),
        _ => None,
    }
}

const COLOURS: [(&str, usize); 3] = [("red", 0), ("green", 1), ("blue", 2)];

fn game(line: &mut Cursor) -> Result<[i64; 3]> {
    line.scan::<u32>("Game {}:")?;
    let mut most = [0; 3];
    loop {
        let (count, colour) = (line.number()?, line.choice(&COLOURS)?);
        most[colour] = most[colour].max(count);
        if line.is_done() {
            return Ok(most);
        }
        line.choice(&[(",", ()), (";", ())])?;
    }
}

fn unchecked_game(line: &str) -> [i64; 3] {
    let (mut most, mut count) = ([0; 3], 0_i64);
    for byte in line.bytes() {
        match byte {
            b'0'..=b'9' => count = count.wrapping_mul(10).wrapping_add((byte & 15).into()),
            b'd' => most[0] = most[0].max(count),
            b'n' => most[1] = most[1].max(count),
            b'u' => most[2] = most[2].max(count),
            b':' | b',' | b';' => count = 0,
            _ => {}
        }
    }
    most
}

/// Every number, with no regard for what lies between or for overflow.
fn numbers(text: &str) -> impl Iterator<Item = i64> {
    let mut bytes = text.bytes();
    std::iter::from_fn(move || {
        let first = bytes.find(|&byte| byte == b'-' || byte.is_ascii_digit())?;
        let start = if first == b'-' { 0 } else { i64::from(first & 15) };
        let digits = bytes.by_ref().take_while(u8::is_ascii_digit);
        let value =
            digits.fold(start, |n, digit| n.wrapping_mul(10).wrapping_add((digit & 15).into()));
        Some(if first == b'-' { value.wrapping_neg() } else { value })
    })
}

fn groups<const N: usize>(text: &str) -> Vec<[i64; N]> {
    let mut numbers = numbers(text);
    let group = || {
        let mut group = [0; N];
        for number in &mut group {
            *number = numbers.next()?;
        }
        Some(group)
    };
    std::iter::from_fn(group).collect()
}

fn cells(text: &str) -> Vec<u8> {
    let mut cells = Vec::with_capacity(text.len());
    text.lines().for_each(|line| cells.extend_from_slice(line.as_bytes()));
    cells
}
