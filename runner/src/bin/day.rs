//! `cargo day`: the same commands, which then build only the days that you ask for.

fn main() -> std::process::ExitCode {
    runner_cli::main(None)
}
