//! The page's files, embedded in the binary.

pub(super) struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! assets {
    ($($name:literal),+) => { [$(Asset { name: $name, text: include_str!(concat!("page/", $name)) }),+] };
}

pub(super) const ASSETS: &[Asset] = &assets![
    "index.html",
    "icon.svg",
    "base.css",
    "board.css",
    "screens.css",
    "main.js",
    "api.js",
    "board.js",
    "dom.js",
    "entry.js",
    "lookup.js",
    "play.js",
    "saved.js",
    "solitaire.js",
    "solve.js",
    "advice.js",
    "words.js"
];

impl Asset {
    pub fn path(&self) -> String {
        format!("/{}", self.name.trim_end_matches("index.html"))
    }

    pub fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}
