//! The `miti` command.

fn main() -> std::process::ExitCode {
    miti::run_command_line()
}
