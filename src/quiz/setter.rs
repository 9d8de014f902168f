//! Makes a question of one kind on one idiom, where it can be done fairly.

use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::characters::{misreadings, slips_for};
use super::question::{Question, QuestionKind};
use super::senses::{Sense, Senses, shared_characters};
use crate::dictionary::transcribe::in_traditional;
use crate::language::{Language, phrase};
use crate::reading::{Reading, Word, is_han};

const LURES: usize = 3;
const GAP: &str = "＿＿＿＿";

/// An idiom to ask about.
pub(crate) struct Subject {
    /// As the dictionary writes it.
    pub stored: Word,
    pub sense: Sense,
    pub reading: Reading,
    /// False if nothing but its characters' usual readings speaks for the reading.
    pub is_reading_sure: bool,
    /// Each in the order of preference.
    pub meanings: Vec<String>,
    pub examples: Vec<String>,
}

pub(crate) struct Setter<'a> {
    pub senses: &'a Senses,
    /// Whether any list has this word, in a standard form or not.
    pub is_listed: &'a dyn Fn(&str) -> bool,
    pub language: Language,
    pub random: Pcg64Mcg,
}

struct Draft {
    prompt: String,
    answer: String,
    lures: Vec<String>,
}

impl Setter<'_> {
    pub fn question(&mut self, kind: QuestionKind, subject: &Subject) -> Option<Question> {
        let Draft { prompt, answer, lures } = match kind {
            QuestionKind::Meaning => self.among_idioms(subject, &clue_to(subject)?, |_| true)?,
            // A sentence admits more than a meaning does: nearly any idiom of its theme and tone.
            QuestionKind::Cloze => {
                let is_amiss = |lure: &Sense| {
                    lure.is_opposed_to(&subject.sense) || !lure.shares_theme_with(&subject.sense)
                };
                self.among_idioms(subject, &gapped(subject)?, is_amiss)?
            }
            QuestionKind::Blank => self.blank(subject)?,
            QuestionKind::Spelling => self.spelling(subject)?,
            QuestionKind::Reading => self.reading(subject)?,
            QuestionKind::Opposite => self.opposite(subject)?,
        };
        let mut choices = [vec![answer.clone()], lures].concat();
        let are_distinct = (1..choices.len()).all(|place| !choices[..place].contains(&choices[place]));
        choices.shuffle(&mut self.random);
        (choices.len() == LURES + 1 && are_distinct).then(|| Question {
            instruction: self.language.say(phrase!(format!("quiz.instruction.{kind}"))),
            word: subject.stored.clone(),
            review: false,
            kind,
            prompt,
            choices,
            answer,
        })
    }

    fn in_script(&self, text: &str) -> String {
        if self.language == Language::TraditionalChinese { in_traditional(text) } else { text.to_owned() }
    }

    /// The idiom in the reader's script, with these characters in the place of its own.
    fn written(&self, word: &Word, changes: &[(usize, char)]) -> Vec<char> {
        let mut characters: Vec<char> = self.in_script(word.as_str()).chars().collect();
        for (place, character) in changes {
            characters[*place] = self.in_script(&character.to_string()).chars().next().unwrap_or(*character);
        }
        characters
    }

    /// One lure has as many of the prompt's characters as the answer, so that matching them decides nothing.
    fn among_idioms(
        &mut self,
        subject: &Subject,
        prompt: &str,
        suits: impl Fn(&Sense) -> bool,
    ) -> Option<Draft> {
        let sense = &subject.sense;
        let suits = |lure: &Sense| suits(lure) && !prompt.contains(lure.word.as_str());
        let echo = |of: &Sense| of.word.chars().filter(|character| prompt.contains(*character)).count();
        let mut lures = self.senses.lures(sense, sense, &mut self.random);
        let echoing = lures.take(|lure| echo(lure) >= echo(sense) && suits(lure))?;
        Some(self.of_idioms(prompt, &sense.word, &[echoing, lures.take(suits)?, lures.take(suits)?]))
    }

    fn of_idioms(&self, prompt: &str, answer: &Word, lures: &[&Sense]) -> Draft {
        Draft {
            prompt: self.in_script(prompt),
            answer: self.in_script(answer.as_str()),
            lures: lures.iter().map(|lure| self.in_script(lure.word.as_str())).collect(),
        }
    }

    fn opposite(&mut self, subject: &Subject) -> Option<Draft> {
        let (sense, senses) = (&subject.sense, self.senses);
        let opposites = || sense.opposite.iter().filter_map(|word| senses.of(word));
        let is_no_echo = |other: &&Sense| 2 * shared_characters(&other.word, &sense.word) < sense.word.len();
        let answer = *Vec::from_iter(opposites().filter(is_no_echo)).choose(&mut self.random)?;
        let is_no_opposite = |lure: &Sense| {
            !lure.opposite.iter().any(|word| *word == sense.word || sense.similar.contains(word))
                && opposites()
                    .all(|opposite| opposite.word != lure.word && !opposite.similar.contains(&lure.word))
        };
        let is_like_prompt = |lure: &Sense| lure.sentiment == sense.sentiment && is_no_opposite(lure);
        // So the answer is not the odd one out. On the same theme, such a lure might be an opposite too.
        let is_like_answer = |lure: &Sense| {
            lure.sentiment == answer.sentiment
                && !lure.shares_theme_with(sense)
                && !lure.shares_theme_with(answer)
                && is_no_opposite(lure)
        };
        let mut lures = senses.lures(sense, answer, &mut self.random);
        let lures = [lures.take(is_like_prompt)?, lures.take(is_like_prompt)?, lures.take(is_like_answer)?];
        Some(self.of_idioms(sense.word.as_str(), &answer.word, &lures))
    }

    /// In random order, the places whose character stands nowhere else in the idiom to give it away.
    fn places(&mut self, subject: &Subject) -> Vec<(usize, char)> {
        let word = &subject.sense.word;
        let is_alone = |(_, character): &(usize, char)| word.as_str().matches(*character).count() == 1;
        let mut places = Vec::from_iter(word.chars().enumerate().filter(is_alone));
        places.shuffle(&mut self.random);
        places
    }

    fn makes_no_word(&self, word: &Word, changes: &[(usize, char)]) -> bool {
        let changed =
            |(place, own)| changes.iter().find(|change| change.0 == place).map_or(own, |change| change.1);
        !(self.is_listed)(&String::from_iter(word.chars().enumerate().map(changed)))
    }

    /// For each place, the wrong characters that make no word. A short word has too many unlisted neighbours to tell.
    fn slips(&mut self, subject: &Subject) -> Vec<(usize, Vec<char>)> {
        const SHORTEST: usize = 4;
        let word = &subject.sense.word;
        let places = if word.len() < SHORTEST { Vec::new() } else { self.places(subject) };
        let slips_at = |(place, right): (usize, char)| {
            let mut slips = slips_for(right, subject.reading[place], &mut self.random);
            slips.retain(|slip| self.makes_no_word(word, &[(place, *slip)]));
            (place, slips)
        };
        places.into_iter().map(slips_at).collect()
    }

    fn blank(&mut self, subject: &Subject) -> Option<Draft> {
        let word = &subject.sense.word;
        let (place, slips) = self.slips(subject).into_iter().find(|(_, slips)| slips.len() >= LURES)?;
        Some(Draft {
            prompt: String::from_iter(self.written(word, &[(place, '□')])),
            answer: self.written(word, &[])[place].to_string(),
            lures: slips[..LURES]
                .iter()
                .map(|slip| self.written(word, &[(place, *slip)])[place].to_string())
                .collect(),
        })
    }

    /// Two places are each wrong in half of the choices, so the right one is not simply what most of them agree on.
    fn spelling(&mut self, subject: &Subject) -> Option<Draft> {
        let word = &subject.sense.word;
        let mut slips =
            self.slips(subject).into_iter().filter_map(|(place, slips)| Some((place, *slips.first()?)));
        let (one, other) = (slips.next()?, slips.next()?);
        let written = |changes: &[(usize, char)]| String::from_iter(self.written(word, changes));
        self.makes_no_word(word, &[one, other]).then(|| Draft {
            prompt: subject.reading.to_string(),
            answer: written(&[]),
            lures: vec![written(&[one]), written(&[other]), written(&[one, other])],
        })
    }

    fn reading(&mut self, subject: &Subject) -> Option<Draft> {
        let with_others = |(place, character)| (place, misreadings(character, subject.reading[place]));
        let mut places = self.places(subject).into_iter().map(with_others);
        let (place, others) = places.find(|(_, others)| subject.is_reading_sure && others.len() >= LURES)?;
        let mut prompt = self.written(&subject.sense.word, &[]);
        prompt.insert(place + 1, '】');
        prompt.insert(place, '【');
        Some(Draft {
            prompt: String::from_iter(prompt),
            answer: subject.reading[place].marked().to_owned(),
            lures: others[..LURES].iter().map(|other| other.marked().to_owned()).collect(),
        })
    }
}

/// Whether a text spells out much of the idiom: two of its characters in a row, or more than half of them.
fn gives_away(text: &str, word: &Word) -> bool {
    let characters: Vec<char> = word.chars().collect();
    2 * characters.iter().filter(|character| text.contains(**character)).count() > characters.len()
        || characters.windows(2).any(|pair| text.contains(&String::from_iter(pair)))
}

/// A meaning's first sentence. If that retells the characters, the part of it that says what they stand for.
fn clue_to(subject: &Subject) -> Option<String> {
    const SHORTEST: usize = 4;
    let first_sentences =
        subject.meanings.iter().filter_map(|meaning| meaning.split_inclusive(['。', '\n']).next());
    let mut clues = first_sentences.flat_map(|sentence| {
        let turns = ["，比喻", "，形容", "，指", "，现在多指", "，后来指"].map(|turn| sentence.find(turn));
        [Some(sentence), turns.into_iter().flatten().min().map(|start| &sentence[start + '，'.len_utf8()..])]
    });
    let is_fair = |clue: &&str| {
        let only_explains_characters =
            clue.starts_with("原") || clue.starts_with("本") || clue.contains('：');
        clue.chars().count() > SHORTEST && !only_explains_characters && !gives_away(clue, &subject.sense.word)
    };
    clues.find_map(|clue| clue.filter(is_fair)).map(|clue| clue.trim().to_owned())
}

fn gapped(subject: &Subject) -> Option<String> {
    const LEAST_CONTEXT: usize = 8;
    let word = &subject.sense.word;
    let gapped =
        subject.examples.iter().map(|example| example.replace(word.as_str(), GAP).replace('～', GAP));
    gapped.into_iter().find(|sentence| {
        sentence.matches(GAP).count() == 1
            && sentence.matches(is_han).count() >= LEAST_CONTEXT
            && !gives_away(sentence, word)
    })
}
