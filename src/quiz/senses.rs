//! Which idioms are near one another in sense, by the built-in entries.
//!
//! No list of synonyms is complete, so two idioms count as perhaps the same on any of several signs. A lure that is
//! wrongly passed over costs nothing, since there are thousands more.

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::dictionary::{Sentiment, Tier};
use crate::reading::{Word, is_han};

/// What is known of an idiom's sense. Its words are simplified.
#[derive(Clone, Debug)]
pub(crate) struct Sense {
    pub word: Word,
    pub tier: Tier,
    pub meaning: String,
    pub english: String,
    pub sentiment: Option<Sentiment>,
    /// The main one first.
    pub themes: Vec<String>,
    pub similar: Vec<Word>,
    pub opposite: Vec<Word>,
}

pub(crate) struct Senses {
    all: Vec<Sense>,
    places: FxHashMap<Word, usize>,
}

impl Senses {
    /// A relation holds both ways, whichever entry states it.
    pub fn new(mut all: Vec<Sense>) -> Self {
        let places: FxHashMap<Word, usize> = all.iter().map(|sense| sense.word.clone()).zip(0..).collect();
        for relation in
            [(|sense| &mut sense.similar) as fn(&mut Sense) -> &mut Vec<Word>, |sense| &mut sense.opposite]
        {
            for place in 0..all.len() {
                let word = all[place].word.clone();
                for other in relation(&mut all[place]).clone().iter().filter_map(|other| places.get(other)) {
                    let back = relation(&mut all[*other]);
                    back.extend((!back.contains(&word)).then(|| word.clone()));
                }
            }
        }
        Self { all, places }
    }

    pub fn of(&self, word: &Word) -> Option<&Sense> {
        self.places.get(word).map(|place| &self.all[*place])
    }

    /// The idiom, those like it, and those like them.
    fn kin<'a>(&'a self, sense: &'a Sense) -> FxHashSet<&'a Word> {
        let mut kin = FxHashSet::from_iter([&sense.word].into_iter().chain(&sense.similar));
        for _ in 0..2 {
            kin.extend(Vec::from_iter(
                kin.iter().filter_map(|word| self.of(word)).flat_map(|like| &like.similar),
            ));
        }
        kin
    }

    /// The most tempting first: those that share a theme or a character with `near`. None may mean what `unlike` does.
    pub(super) fn lures<'a>(
        &'a self,
        near: &'a Sense,
        unlike: &'a Sense,
        random: &mut impl Rng,
    ) -> Lures<'a> {
        let rarest = near.tier.clamp(Tier::Everyday, Tier::WellRead);
        let could_be = |other: &&Sense| {
            other.tier <= rarest && other.word.len() == unlike.word.len() && other.word != near.word
        };
        let mut left: Vec<&Sense> = self.all.iter().filter(could_be).collect();
        left.shuffle(random);
        left.sort_by_cached_key(|other| {
            (!other.shares_theme_with(near), shared_characters(&other.word, &near.word) == 0)
        });
        Lures { left, unlike, kin: self.kin(unlike) }
    }
}

pub(super) struct Lures<'a> {
    left: Vec<&'a Sense>,
    unlike: &'a Sense,
    kin: FxHashSet<&'a Word>,
}

impl<'a> Lures<'a> {
    /// The most tempting one that suits. It is not given twice.
    pub fn take(&mut self, suits: impl Fn(&Sense) -> bool) -> Option<&'a Sense> {
        let is_fit = |other: &&Sense| {
            suits(other) && !self.kin.contains(&other.word) && !may_mean_the_same(self.unlike, other)
        };
        self.left.iter().position(is_fit).map(|place| self.left.remove(place))
    }
}

impl Sense {
    pub(super) fn shares_theme_with(&self, other: &Self) -> bool {
        self.themes.iter().any(|theme| other.themes.contains(theme) && !is_of_form(theme))
    }

    /// Whether one praises and the other blames.
    pub(super) fn is_opposed_to(&self, other: &Self) -> bool {
        use Sentiment::{Negative, Positive};
        matches!(
            (self.sentiment, other.sentiment),
            (Some(Positive), Some(Negative)) | (Some(Negative), Some(Positive))
        )
    }
}

/// Such a theme goes by an idiom's characters or origin, and says nothing of its sense.
fn is_of_form(theme: &str) -> bool {
    ["数字", "动物", "植物", "颜色", "寓言", "历史故事", "神话"].contains(&theme)
}

pub(super) fn shared_characters(one: &Word, other: &Word) -> usize {
    FxHashSet::from_iter(one.chars()).iter().filter(|character| other.as_str().contains(**character)).count()
}

fn may_mean_the_same(one: &Sense, other: &Sense) -> bool {
    let is_mainly_about = |sense: &Sense, of: &Sense| {
        sense.themes.iter().find(|theme| !is_of_form(theme)).is_some_and(|main| of.themes.contains(main))
    };
    let characters: Vec<char> = one.meaning.chars().collect();
    let shares_word =
        |pair: &[char]| pair.iter().copied().all(is_han) && other.meaning.contains(&String::from_iter(pair));
    // Its first five letters stand for a word with any ending.
    let mut stems = one.english.split(|mark: char| !mark.is_ascii_alphabetic()).filter(|word| word.len() > 3);
    (!one.is_opposed_to(other) && (is_mainly_about(one, other) || is_mainly_about(other, one)))
        || shared_characters(&one.word, &other.word) > 1
        || one.opposite.iter().any(|opposite| other.opposite.contains(opposite))
        || characters.windows(2).any(shares_word)
        || stems.any(|word| other.english.contains(&word[..word.len().min(5)]))
}
