//! Rebuilds when a migration is added.

fn main() {
    // Cargo cannot see that `embed_migrations!` reads this folder.
    println!("cargo::rerun-if-changed=migrations");
}
