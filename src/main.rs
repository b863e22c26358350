//! The `bayes-tutor` program.

fn main() -> std::process::ExitCode {
    bayes_tutor::cli::main()
}
