//! The `miti` command.

/// An import frees on one thread what it allocates on another, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    miti::run_command_line()
}
