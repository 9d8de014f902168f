//! The library's interface: plain text in, plain data out.

use std::path::Path;
use std::time::Duration;

use crate::dictionary::import::{self, ImportReport, Options};
use crate::dictionary::{self, DictName, Dictionary, LinkRule};
use crate::error::Result;
use crate::hand::md5::Backend;
use crate::hand::ranges::Shard;
use crate::hand::search::Search;
use crate::hand::space::{Space, SpaceKind};
use crate::hand::spelling::Spelling;
use crate::solitaire::Verdict;
use crate::solitaire::engine::{Budget, Engine};
use crate::solitaire::game::{decide, replay};
use crate::solitaire::tables::{load_graph, refresh_labels};
use crate::store::Store;
use crate::store::job::Control;
use crate::wordle::advisor::{Advisor, Standing};
use crate::wordle::clue::Seen;
use crate::wordle::rules::Rules;
use crate::wordle::strategy::Method;

/// Opens a database with all its derived data up to date.
pub(crate) fn open_store(path: &Path) -> Result<Store> {
    let mut store = dictionary::open_store(path)?;
    refresh_labels(&mut store)?;
    Ok(store)
}

/// A miti database, and the dictionary of it that is in use.
pub struct Database {
    store: Store,
    dictionary: DictName,
}

/// An idiom's entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Idiom {
    /// Its characters, without punctuation.
    pub word: String,
    /// The audited reading, with tone marks and spaces.
    pub pinyin: String,
    /// How often it is used; 0 if that is not known.
    pub frequency: u64,
    /// Its meaning, if one has been imported.
    pub explanation: Option<String>,
}

/// A reply in solitaire.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolitaireMove {
    /// `None` if there is no legal move.
    pub idiom: Option<String>,
    /// For the player who makes it.
    pub verdict: Verdict,
}

/// What to guess next in Wordle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordleAdvice {
    /// `None` if no word comes near the clues.
    pub guess: Option<String>,
    /// The possible answers, the likeliest first.
    pub candidates: Vec<String>,
    /// How far the clues have got.
    pub standing: Standing,
}

impl Database {
    /// Opens the file, upgrading it or building it from the built-in lists as needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { store: open_store(path.as_ref())?, dictionary: DictName::xinhua() })
    }

    /// Switches from `xinhua` to another dictionary, which an import creates if it is new.
    pub fn with_dictionary(self, name: &str) -> Result<Self> {
        Ok(Self { dictionary: name.parse()?, ..self })
    }

    /// Loads a word list, or a folder of them. Bad records are counted and left out.
    pub fn import(&mut self, path: impl AsRef<Path>) -> Result<ImportReport> {
        self.store.require_saved()?;
        let report = import::run(&self.store, &self.dictionary, Options::default(), &mut drop, |importer| {
            importer.path(path.as_ref())
        })?;
        refresh_labels(&mut self.store).map(|()| report)
    }

    /// Looks up an idiom, in simplified or traditional characters.
    pub fn idiom(&self, word: &str) -> Result<Option<Idiom>> {
        let entry = self.dictionary()?.entry(&word.parse()?)?;
        Ok(entry.map(|entry| Idiom {
            word: entry.word.to_string(),
            pinyin: entry.pinyin.to_string(),
            frequency: entry.frequency,
            explanation: entry.meaning.explanation,
        }))
    }

    /// The best reply to a game so far that `time` is enough to find.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let database = miti::Database::open(folder.path().join("miti.db"))?;
    /// use miti::{LinkRule, Verdict};
    ///
    /// let time = std::time::Duration::from_millis(20);
    /// let reply = database.solitaire_move(&["一心一意"], LinkRule::Char, time)?;
    /// assert_eq!(reply.verdict, Verdict::Win);
    /// assert!(reply.idiom.is_some_and(|idiom| idiom.starts_with('意')));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solitaire_move(&self, history: &[&str], rule: LinkRule, time: Duration) -> Result<SolitaireMove> {
        let (dictionary, words) =
            (self.dictionary()?, history.iter().map(|word| word.parse()).collect::<Result<Vec<_>>>()?);
        let graph = load_graph(&dictionary, rule, None)?;
        let decision =
            decide(&self.store, &mut Engine::new(Budget::Time(time)), &replay(&dictionary, &graph, &words)?)?;
        Ok(SolitaireMove {
            idiom: decision.idiom.map(|idiom| graph.word(idiom).to_string()),
            verdict: decision.verdict,
        })
    }

    /// Marks a guess, and returns the clue: `IDIOM TONE INITIAL FINAL CHAR`. Either word may have
    /// its pinyin after it.
    pub fn wordle_mark(&self, guess: &str, answer: &str, rules: Rules) -> Result<String> {
        let advisor = self.advisor(rules)?;
        let (guess, answer) = (advisor.look_up(&guess.parse()?)?, advisor.look_up(&answer.parse()?)?);
        Ok(format!("{} {}", guess.word, Seen::from(rules.mark(&guess.tiles, &answer.tiles)).text(rules)))
    }

    /// The guess that takes the fewest tries on average, given the clues so far.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let database = miti::Database::open(folder.path().join("miti.db"))?;
    /// let rules = miti::WordleRules::Handle;
    /// let clue = database.wordle_mark("春风得意", "画蛇添足", rules)?;
    /// let advice = database.wordle_advice(&[&clue], rules)?;
    /// assert!(advice.candidates.iter().any(|word| word == "画蛇添足"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn wordle_advice(&self, clues: &[&str], rules: Rules) -> Result<WordleAdvice> {
        let (advisor, clues) =
            (self.advisor(rules)?, clues.iter().map(|clue| clue.parse()).collect::<Result<Vec<_>>>()?);
        let advice = advisor.advise(&advisor.evidence(&clues)?)?;
        let candidates =
            advice.candidates.iter().map(|(_, candidate)| candidate.entry.word.to_string()).collect();
        Ok(WordleAdvice {
            guess: advice.guess.map(|word| word.to_string()),
            candidates,
            standing: advice.standing,
        })
    }

    /// Searches the ready hands for the one with this MD5. An interrupted search is continued.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let mut database = miti::Database::open(folder.path().join("miti.db"))?;
    /// let hand = database.find_ready_hand("00292f857a061413ccdcdf49262ef611")?;
    /// assert_eq!(hand.as_deref(), Some("1s1s1s1s2s2s2s2s3s3s3s3s4s"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_ready_hand(&mut self, md5: &str) -> Result<Option<String>> {
        let search = Search {
            digests: [md5.parse()?].into(),
            space: Space::new(SpaceKind::Ready),
            spelling: Spelling::default(),
            shard: Shard::WHOLE,
        };
        self.store.allow_scratch_writes()?;
        let report = search.run(&self.store, Backend::fastest().hasher()?, Control::NONE)?;
        Ok(report.matches.into_iter().next().map(|found| found.hand))
    }

    fn dictionary(&self) -> Result<Dictionary<'_>> {
        Dictionary::open(&self.store, &self.dictionary)
    }

    fn advisor(&self, rules: Rules) -> Result<Advisor<'_>> {
        Advisor::new(self.dictionary()?, Method { rules, ..Method::default() }, &|_, _| ())
    }
}
