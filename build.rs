//! Rebuilds when a lesson file is added or removed, which Cargo cannot see from the source.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
}
