//! The `recoil-range` program.

fn main() -> std::process::ExitCode {
    recoil_range::run()
}
