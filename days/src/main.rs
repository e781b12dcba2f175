//! Solves for `cargo day`, which links many days into this one program instead of one each.

fn main() {
    puzzle::child::serve_if_asked(&days::LINKED, None);
    eprintln!("this program only serves `cargo day`");
}
