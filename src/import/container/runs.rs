//! Nothing but words, any number on a line, perhaps after their topic: `动物：守株待兔、对牛弹琴`.

use super::lines::{first_lines, lines};
use super::typed::{is_gap, is_header, without_prefix};
use crate::error::Result;
use crate::import::cell::{COMMAS, characters_in, is_idiom, mean, share};
use crate::import::grid::{Container, Grid, Row};
use crate::import::header::{is_heading, part_of_list};

/// What a line earns if its words are alike, as no word and its meaning are.
const EVEN_RUN: f32 = 1.5;

pub(super) fn read(file: &str, text: &str) -> Result<Grid> {
    // Among lines of one word, a line with one comma has one long idiom.
    let keeps_halves = share(first_lines(text), |line| words(without_prefix(line), false).len() == 1) > 0.15;
    let mut grid = Grid::new(file, Container::Lines);
    let mut evenness = Vec::new();
    for (place, (line, text)) in lines(text).enumerate() {
        if place == 0 && is_header(text) {
            continue;
        }
        let (topic, run) = split_topic(text);
        let run = if is_heading(run) { vec![run] } else { words(without_prefix(run), keeps_halves) };
        evenness.push(if is_even(&run, text) { EVEN_RUN } else { 0.0 });
        for word in run {
            let mut row = Row { line, cells: vec![word.to_owned()] };
            if let Some(topic) = topic {
                grid.names.resize(grid.names.len().max(1), None);
                row.add(grid.column(part_of_list(topic).unwrap_or("topic")), topic.to_owned());
            }
            grid.push(row)?;
        }
    }
    grid.regularity = mean(evenness);
    Ok(grid)
}

/// After a topic, one or two words could as well explain it.
fn split_topic(line: &str) -> (Option<&str>, &str) {
    let is_topic = |(topic, run): &(&str, &str)| {
        let idioms = words(run, false).into_iter().filter(|word| is_idiom(word)).count();
        !is_idiom(topic) && (idioms > 1 || (idioms > 0 && part_of_list(topic).is_some()))
    };
    let after_part =
        || line.trim().split_once(char::is_whitespace).filter(|(first, _)| part_of_list(first).is_some());
    let parts = line.split_once([':', '：']).or_else(after_part).filter(is_topic);
    parts.map_or((None, line), |(topic, run)| (Some(topic.trim()), run))
}

fn words(run: &str, keeps_halves: bool) -> Vec<&str> {
    let is_filled = |piece: &&str| piece.contains(char::is_alphabetic);
    // Prose is not to be cut into its sentences.
    let is_list = run.contains('、') || run.split(|mark: char| !mark.is_alphabetic()).any(is_idiom);
    let parts = |mark| (is_gap(mark) && !COMMAS.contains(&mark)) || (mark == '。' && is_list);
    let is_whole =
        |piece: &str| is_idiom(piece) || (keeps_halves && piece.split(COMMAS).filter(is_filled).count() == 2);
    let pieces = if is_idiom(run) { vec![run] } else { run.split(parts).collect() };
    let cut = pieces
        .into_iter()
        .flat_map(|piece| if is_whole(piece) { vec![piece] } else { piece.split(COMMAS).collect() });
    cut.filter(is_filled).collect()
}

fn is_even(words: &[&str], line: &str) -> bool {
    let mut gaps = line.trim().matches(is_gap);
    let first_gap = gaps.next();
    let is_run = line.contains(['、', '—', '-', '@', '→'])
        || (words.len() > 2 && gaps.all(|gap| Some(gap) == first_gap));
    let are_alike = words.iter().all(|word| characters_in(word) == characters_in(words[0]));
    words.len() > 1
        && ((is_run && are_alike)
            || (!line.contains(['。', '：']) && share(words, |word| is_idiom(word)) > 0.7))
}
