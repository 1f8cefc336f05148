//! The page's files. They are compiled in, so no request ever names a file on disk.

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "icon.svg",
    "page.css",
    "level.css",
    "board.css",
    "attempt.js",
    "board.js",
    "designer.js",
    "dom.js",
    "gestures.js",
    "hands.js",
    "level.js",
    "looks.js",
    "main.js",
    "maze.js",
    "motion.js",
    "moves.js",
    "names.js",
    "outside.js",
    "packs.js",
    "parting.js",
    "peeks.js",
    "picture.js",
    "readings.js",
    "readout.js",
    "server.js",
    "slides.js",
    "tray.js",
    "words.js",
];

/// The media type and the text at a path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
