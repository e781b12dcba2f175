//! The one program that solves for the runner when it runs several days.

fn main() {
    puzzle::serve(&days::LINKED);
}
