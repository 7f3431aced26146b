//! Paths inside a game's folder, which have `/` between their parts on every system.

/// In lower case.
pub fn extension(path: &str) -> String {
    everett_project::extension(path.as_ref())
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The first folder, in lower case.
pub fn top_folder(path: &str) -> String {
    path.split_once('/').map_or("", |(folder, _)| folder).to_lowercase()
}

pub fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(rest, _)| rest)
}

/// What the game calls a file: `art/foes/bat.png` is `foes/bat`.
pub fn asset_name(path: &str) -> &str {
    without_extension(path.split_once('/').map_or(path, |(_, rest)| rest))
}

/// Where a reference in a file leads.
pub fn resolve(file: &str, reference: &str) -> String {
    let mut parts = Vec::new();
    for part in folder(file).split('/').chain(reference.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

/// The reference that leads from a file to a target.
pub fn relative(file: &str, target: &str) -> String {
    let from = Vec::from_iter(folder(file).split('/').filter(|part| !part.is_empty()));
    let to = Vec::from_iter(target.split('/'));
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}

/// Whether a build would look at it: no part of it starts with a dot.
pub fn is_visible(path: &str) -> bool {
    !path.split('/').any(|part| part.starts_with('.'))
}

/// Refuses a name that would not be an ordinary file's on every system. It may have folders.
pub fn check_name(name: &str) -> anyhow::Result<()> {
    anyhow::ensure!(!name.is_empty(), "Type a name.");
    if let Some(sign) = name.chars().find(|&sign| sign.is_control() || "\\:*?\"<>|".contains(sign)) {
        anyhow::bail!("A name cannot have {sign:?} in it.");
    }
    let is_plain = |part: &str| !part.is_empty() && part.trim_matches(['.', ' ']) == part;
    anyhow::ensure!(name.split('/').all(is_plain), "A name cannot start or end with a dot, a space or a slash.");
    Ok(())
}
