//! Keeps the manual true. `MITI_BLESS=1 cargo test docs` rewrites the generated files.

use std::fs;

use crate::sandbox::{Ran, Sandbox, in_project};

pub fn assert_current(path: &str, generated: &str) {
    if std::env::var_os("MITI_BLESS").is_some() {
        fs::write(in_project(path), generated).unwrap();
    }
    assert!(
        fs::read_to_string(in_project(path)).unwrap() == generated,
        "{path} is out of date: run MITI_BLESS=1 cargo test docs"
    );
}

#[test]
fn the_schema_file_is_current() {
    assert_current(
        "db/schema.sql",
        &format!("-- Generated from migrations/ by `miti db schema`.\n\n{}", Sandbox::new().ok("db schema")),
    );
}

fn describe(sandbox: &Sandbox, command: &str, page: &mut String) {
    let help = sandbox.script(&format!("{command} -h")).exits(0).prints("Examples:").stdout;
    let is_repeated = |section: &&str| command != "miti" && section.starts_with("Global options:");
    let own: Vec<&str> = help.trim_end().split("\n\n").filter(|section| !is_repeated(section)).collect();
    *page += &format!("\n## {command}\n\n```text\n{}\n```\n", own.join("\n\n"));
    let listed =
        own.iter().filter(|section| section.starts_with("Commands:")).flat_map(|section| section.lines());
    for name in listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
    {
        describe(sandbox, &format!("{command} {name}"), page);
    }
}

#[test]
fn the_command_reference_is_current_and_every_command_has_an_example() {
    let mut page = "# Commands\n\nGenerated from each command's `-h`; `--help` says more.\n".to_owned();
    describe(&Sandbox::empty(), "miti", &mut page);
    assert_current("docs/commands.md", &page);
}

/// Runs each `$ ` line of a page's console blocks in an empty home directory, and compares what it prints.
fn run_examples(path: &str) {
    let sandbox = Sandbox::empty();
    let page = fs::read_to_string(in_project(path)).unwrap();
    let with_output = |example: &str| {
        let command = example.lines().next().unwrap();
        let ran = Ran::from(sandbox.shell(command).env_remove("MITI_DB").output().unwrap()).exits(0);
        format!("\n$ {command}\n{}", ran.stdout).trim_end().to_owned()
    };
    let as_it_runs = |rest: &str| {
        let (block, after) = rest.split_once("\n```").unwrap();
        format!("```console{}\n```{after}", String::from_iter(block.split("\n$ ").skip(1).map(with_output)))
    };
    let (before, blocks) = page.split_once("```console").unwrap();
    assert_current(
        path,
        &(before.to_owned() + &String::from_iter(blocks.split("```console").map(as_it_runs))),
    );
}

#[test]
#[cfg_attr(windows, ignore = "HOME does not move the default database")]
fn the_readmes_examples_print_what_they_show() {
    ["README.md", "README.zh.md"].into_iter().for_each(run_examples);
}

#[test]
#[cfg_attr(windows, ignore = "HOME does not move the default database")]
fn the_manuals_examples_print_what_they_show() {
    [
        "docs/database.md",
        "docs/dictionary.md",
        "docs/import.md",
        "docs/solitaire.md",
        "docs/wordle.md",
        "docs/hand.md",
        "docs/puzzles.md",
        "docs/rooms.md",
        "docs/library.md",
    ]
    .into_iter()
    .for_each(run_examples);
}

#[test]
fn completions_know_the_commands() {
    Sandbox::empty().run("completions bash").exits(0).prints("solitaire");
}
