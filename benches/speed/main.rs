//! `cargo bench` prints the tables that `docs/speed.md` holds. Name one to have only that, as in
//! `cargo bench -- motion`.

mod beside;
mod growth;
mod inputs;
mod motion;
mod program;

const BINARY: &str = env!("CARGO_BIN_EXE_bayes-tutor");

type Printer = fn() -> anyhow::Result<()>;

fn main() -> anyhow::Result<()> {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    // As Cargo builds it for a benchmark, it has features that only the tests' libraries ask for.
    build(&[])?;
    let tables: [(&str, Printer); 3] =
        [("beside", beside::print), ("motion", motion::print), ("growth", growth::print)];
    for (_, print) in tables.iter().filter(|it| wanted.as_ref().is_none_or(|name| name == it.0)) {
        print()?;
        println!();
    }
    Ok(())
}

fn build(target: &[&str]) -> anyhow::Result<()> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let status = cargo.args(["build", "--quiet", "--release"]).args(target).status()?;
    anyhow::ensure!(status.success(), "the build failed");
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
