//! Positions in random dictionaries that take a real search, by character.

use crate::sandbox::Sandbox;

pub struct Tangle {
    nodes: u32,
    idioms: u32,
    /// The places of the idioms played so far.
    played: &'static [usize],
}

impl Tangle {
    /// The mover loses; proving that takes some 20,000 positions.
    pub const LOST: Self = Self { nodes: 12, idioms: 150, played: &[0] };
    /// One idiom later, the mover wins, in about as many.
    pub const WON: Self = Self { played: &[0, 4], ..Self::LOST };
    /// No test could wait for its proof.
    pub const ENDLESS: Self = Self { nodes: 120, idioms: 4000, played: &[0] };

    /// The generator is written out, so that no new version of a crate changes the games.
    fn words(&self) -> Vec<String> {
        let mut state = 1_u64;
        let mut node = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            0x4e00 + (state >> 33) as u32 % self.nodes
        };
        let word = |index| [node(), 0x5000 + index, node()].into_iter().filter_map(char::from_u32).collect();
        (0..self.idioms).map(word).collect()
    }

    pub fn import(&self, sandbox: &Sandbox) {
        let list: String = self.words().iter().map(|word| format!("{word} yi1 yi1 yi1\n")).collect();
        sandbox
            .typing(&format!("import --strict --columns word,pinyin --dict {} -", self.dictionary()), &list)
            .exits(0);
    }

    pub fn dictionary(&self) -> String {
        format!("tangle{}", self.nodes)
    }

    /// A solitaire command for this dictionary, which still lacks its idioms.
    pub fn bare_command(&self, command: &str) -> String {
        format!("--dict {} solitaire {command} --rule char", self.dictionary())
    }

    pub fn history(&self) -> String {
        let words = self.words();
        self.played.iter().map(|place| words[*place].as_str()).collect::<Vec<_>>().join(" ")
    }

    /// A solitaire command about this position.
    pub fn command(&self, command: &str) -> String {
        format!("{} {}", self.bare_command(command), self.history())
    }
}
