//! The commands, with every day linked in.

fn main() -> std::process::ExitCode {
    runner_cli::main(Some(&days::LINKED))
}
