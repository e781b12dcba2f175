//! `cargo bench`: times each part with criterion, once the program `check` has checked its answer.

fn main() -> std::process::ExitCode {
    runner_harness::main(&days::LINKED, env!("CARGO_BIN_EXE_check"))
}
