//! Quizzes, crosswords and endgames on the built-in dictionary, each held to a plain check of its promise.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, strings};

const CLASS_LIST: &str = "画蛇添足\n守株待兔\n亡羊补牢\n井底之蛙\n掩耳盗铃\n胸有成竹\n刻舟求剑\n杯弓蛇影\n";

fn pairs(sandbox: &Sandbox, query: &str) -> Vec<(String, String)> {
    let connection = sandbox.shell_connection();
    connection
        .prepare(query)
        .unwrap()
        .query_map([], |row| row.try_into())
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn exactly_one_choice_is_right_and_the_prompt_does_not_give_it_away() {
    let sandbox = Sandbox::new();
    let readings: HashMap<_, _> = pairs(&sandbox, "SELECT word, pinyin FROM idioms").into_iter().collect();
    let related = |relation: &str| {
        let stated =
            pairs(&sandbox, &format!("SELECT word, other FROM related WHERE relation = '{relation}'"));
        HashSet::<_>::from_iter(
            stated.into_iter().flat_map(|(one, other)| [(one.clone(), other.clone()), (other, one)]),
        )
    };
    let (similar, opposite) = (related("similar"), related("opposite"));
    let database = sandbox.library();
    let quiz =
        |seed: u64| database.call("quiz", json!({"count": 120, "seed": seed})).unwrap()["questions"].clone();
    let mut kinds: HashMap<String, usize> = HashMap::new();
    for question in [quiz(1), quiz(2)].iter().flat_map(|questions| questions.as_array().unwrap()) {
        let [kind, prompt, answer, word] =
            ["kind", "prompt", "answer", "word"].map(|key| question[key].as_str().unwrap());
        let are = |relation: &HashSet<_>, one: &str, other: &str| {
            relation.contains(&(one.to_owned(), other.to_owned()))
        };
        let is_right = |choice: &&str| match kind {
            "meaning" | "cloze" => *choice == word || are(&similar, word, choice),
            "blank" => readings.contains_key(&prompt.replace('□', choice)),
            "spelling" => readings.contains_key(*choice),
            "reading" => {
                readings[word].split(' ').nth(prompt.chars().position(|mark| mark == '【').unwrap())
                    == Some(choice)
            }
            _ => are(&opposite, word, choice) || are(&similar, answer, choice),
        };
        let choices = strings(&question["choices"]);
        assert_eq!(Vec::from_iter(choices.iter().copied().filter(is_right)), [answer], "{question}");
        assert!(HashSet::<_>::from_iter(&choices).len() == 4 && !prompt.contains(answer), "{question}");
        *kinds.entry(kind.to_owned()).or_default() += 1;
    }
    assert!(kinds.len() == 6 && kinds.values().all(|count| *count >= 30), "{kinds:?}");
    assert_eq!(sandbox.json("quiz --count 120 --seed 1")["questions"], quiz(1));
}

#[test]
fn a_quiz_keeps_to_its_list_and_brings_back_what_was_missed() {
    let sandbox = Sandbox::new();
    sandbox.write("class.txt", CLASS_LIST);
    sandbox.refuses("quiz --list class.txt --count 9", "only 8 of the 9");
    let question = &sandbox.json("quiz --list class.txt --count 1 --seed 3")["questions"][0];
    let wrong =
        strings(&question["choices"]).into_iter().find(|choice| question["answer"] != *choice).unwrap();
    let word = question["word"].as_str().unwrap();
    assert!(CLASS_LIST.contains(word));
    sandbox
        .typing("quiz --list class.txt --count 1 --seed 3", &format!("what\n{wrong}\n"))
        .exits(0)
        .prints("0 of 1");
    assert_eq!(sandbox.rows("SELECT word, correct FROM quiz_answers"), [format!("{word},0")]);
    sandbox.typing("quiz --count 1", "a\n").prints("missed before").prints(word);
    assert_eq!(sandbox.rows("SELECT word FROM quiz_reviews"), [word]);
}

/// Tries every idiom in the run that has the fewest blanks, and so on.
fn fillings(grid: &[Vec<char>], runs: &[Vec<[usize; 2]>], words: &[Vec<char>]) -> usize {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|run| run.iter().filter(|[row, column]| grid[*row][*column] == '?').count());
    let Some((run, others)) = runs.split_first() else { return 1 };
    let with = |word: &Vec<char>| {
        let fits = word.len() == run.len()
            && run.iter().zip(word).all(|([row, column], own)| ['?', *own].contains(&grid[*row][*column]));
        let mut filled = fits.then(|| grid.to_vec())?;
        run.iter().zip(word).for_each(|([row, column], own)| filled[*row][*column] = *own);
        Some(fillings(&filled, others, words))
    };
    words.iter().filter_map(with).sum()
}

#[test]
fn a_crossword_has_one_filling_in_the_whole_dictionary() {
    let sandbox = Sandbox::new();
    let words = pairs(&sandbox, "SELECT word, dict FROM idioms WHERE dict = 'xinhua'");
    let words = Vec::from_iter(words.iter().map(|(word, _)| Vec::from_iter(word.chars())));
    let database = sandbox.library();
    for (seed, difficulty) in (0..6).zip(["easy", "medium", "hard"].into_iter().cycle()) {
        let made = database
            .call("crossword/make", json!({"words": 12, "seed": seed, "difficulty": difficulty}))
            .unwrap();
        let grid = Vec::from_iter(strings(&made["grid"]).into_iter().map(|row| Vec::from_iter(row.chars())));
        let runs: Vec<Vec<[usize; 2]>> = serde_json::from_value(made["cells"].clone()).unwrap();
        assert_eq!((runs.len(), fillings(&grid, &runs, &words)), (12, 1), "{made}");
        assert!(grid.len() <= 10 && grid[0].len() <= 10);
        let solved = database
            .call("crossword/solve", json!({"grid": made["grid"], "bank": strings(&made["bank"]).concat()}))
            .unwrap();
        assert_eq!(solved["solutions"], json!([made["solution"]]));
    }
    sandbox.refuses("crossword make 画蛇添? --words 5", "only 1 of the 5");
}

#[test]
fn a_typed_grid_is_filled_in_every_way() {
    let sandbox = Sandbox::new();
    let solutions = |options: &str, grid| {
        sandbox.typing(&format!("--json crossword solve - {options}"), grid).json()["solutions"].clone()
    };
    assert_eq!(
        solutions("", "一?一?\r\n").as_array().unwrap().len(),
        sandbox.json("find 一?一?").as_array().unwrap().len()
    );
    assert_eq!(solutions("--bank 意心", "一?一?"), json!([["一心一意"]]));
    assert_eq!(solutions("", "畫？添足"), json!([["畫蛇添足"]]));
    sandbox.typing("crossword solve -", "蛇蛇蛇?").exits(1).notes("no idiom fits 蛇蛇蛇?");
    sandbox.typing("crossword solve -", "画蛇\n添x1").exits(2).notes("row 2, column 3");
}

/// Each node's idioms, with where they lead.
struct Edges(HashMap<String, Vec<(String, String)>>);

impl Edges {
    fn of(sandbox: &Sandbox, rule: &str) -> Self {
        let mut edges: HashMap<String, Vec<_>> = HashMap::new();
        for (word, ends) in pairs(
            sandbox,
            &format!("SELECT word, head || ' ' || tail FROM edges WHERE dict = 'xinhua' AND rule = '{rule}'"),
        ) {
            let (head, tail) = ends.split_once(' ').unwrap();
            edges.entry(head.to_owned()).or_default().push((word, tail.to_owned()));
        }
        Self(edges)
    }

    fn left<'a>(&'a self, node: &str, played: &[&str]) -> Vec<&'a (String, String)> {
        self.0.get(node).into_iter().flatten().filter(|(word, _)| !played.contains(&word.as_str())).collect()
    }

    /// It fails unless the history is legal.
    fn end_of(&self, history: &[&str]) -> &str {
        let opening = self.0.values().flatten().find(|(word, _)| word == history[0]).unwrap();
        let next = |node: &str, ply: usize| {
            self.left(node, &history[..ply]).into_iter().find(|(word, _)| word == history[ply]).unwrap()
        };
        (1..history.len()).fold(&opening.1, |node, ply| &next(node, ply).1)
    }

    fn winning(&self, node: &str, played: &[&str], moves: u64) -> Vec<&str> {
        let wins = |(word, tail): &&(String, String)| {
            let played = [played, &[word]].concat();
            let loses = |(reply, back): &(String, String)| {
                moves > 1 && !self.winning(back, &[&played[..], &[reply]].concat(), moves - 1).is_empty()
            };
            self.0
                .get(tail)
                .into_iter()
                .flatten()
                .filter(|(reply, _)| !played.contains(&reply.as_str()))
                .all(loses)
        };
        self.left(node, played)
            .into_iter()
            .filter(|idiom| moves > 0 && wins(idiom))
            .map(|(word, _)| word.as_str())
            .collect()
    }
}

#[test]
fn an_endgame_has_every_winning_idiom_and_can_be_played_out() {
    let sandbox = Sandbox::new();
    let database = sandbox.library();
    for (rule, most) in [("sound", 2), ("tone", 3), ("char", 3)] {
        let edges = Edges::of(&sandbox, rule);
        for moves in 1..=most {
            let endgame = database
                .call("solitaire/puzzle", json!({"moves": moves, "rule": rule, "seed": moves}))
                .unwrap();
            let (history, answers) = (strings(&endgame["history"]), strings(&endgame["answers"]));
            let winning =
                |moves| HashSet::<_>::from_iter(edges.winning(edges.end_of(&history), &history, moves));
            assert_eq!(
                (winning(moves - 1), winning(moves)),
                (HashSet::new(), HashSet::from_iter(answers.iter().copied()))
            );

            let (mut line, mut best) =
                (Vec::from_iter(history.iter().map(|word| json!(word))), json!(answers[0]));
            for left in (1..=moves).rev() {
                line.push(best);
                let defence = database
                    .call("solitaire/defend", json!({"history": line, "moves": left, "rule": rule}))
                    .unwrap();
                assert_eq!(
                    (&defence["wins"], defence["reply"].is_null()),
                    (&json!(true), left == 1),
                    "{defence}"
                );
                line.push(defence["reply"].clone());
                best = defence["answers"][0].clone();
            }
        }
    }
}

#[test]
fn a_wrong_move_is_explained_and_taken_back() {
    let sandbox = Sandbox::new();
    let endgame = sandbox.json("solitaire puzzle --moves 1 --seed 1");
    let replies = sandbox.json(&format!("solitaire next {}", strings(&endgame["history"]).join(" ")));
    let answers = strings(&endgame["answers"]);
    let wrong = strings(&replies["replies"]).into_iter().find(|reply| !answers.contains(reply)).unwrap();
    let played =
        sandbox.typing("solitaire puzzle --moves 1 --seed 1 --play", &format!("{wrong}\n{}\n", answers[0]));
    played.exits(0).prints(&format!("{wrong} fails")).prints("Solved");
    sandbox.refuses("solitaire puzzle 蛇蛇蛇蛇 --moves 1", "no idiom of xinhua");
}

#[test]
fn a_chain_passes_through_a_class_list() {
    let sandbox = Sandbox::new();
    sandbox.write("class.txt", CLASS_LIST);
    let (edges, school) =
        (Edges::of(&sandbox, "sound"), sandbox.rows("SELECT word FROM idioms WHERE tier = 1"));
    let chain =
        |seed: u8| -> Value { sandbox.json(&format!("solitaire chain --through class.txt --seed {seed}")) };
    let (one, other) = (chain(1), chain(2));
    assert_ne!(one["chain"], other["chain"]);
    let (words, rarer) = (strings(&one["chain"]), strings(&one["rarer"]));
    edges.end_of(&words);
    assert!(CLASS_LIST.lines().all(|word| words.contains(&word)) && rarer.len() <= 2);
    assert!(words.iter().all(|word| CLASS_LIST.contains(word)
        || rarer.contains(word)
        || school.contains(&(*word).to_owned())));
    sandbox.run("solitaire chain --through class.txt --tier 1").exits(1).notes("leave those out");
}
