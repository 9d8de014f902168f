//! Rebuilds when a file is added to a folder that is embedded whole, which Cargo cannot see.

fn main() {
    for folder in ["migrations", "db/queries", "src/web/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
