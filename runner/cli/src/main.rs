//! `cargo day`: the commands with no day linked, so that it builds only those that are asked for.

fn main() -> std::process::ExitCode {
    cli::main(&puzzle::day::Linked { stamp: "", days: &[] })
}
