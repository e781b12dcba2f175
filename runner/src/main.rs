//! The commands, with every day linked in.

fn main() -> std::process::ExitCode {
    cli::main(&days::LINKED)
}
