//! Paths inside a drop. They use `/` on every system.

/// Turns backslashes into `/` and resolves `.` and `..` as far as the path itself allows.
pub fn normalize(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// `relative` as seen from `folder`.
pub fn join(folder: &str, relative: &str) -> String {
    if folder.is_empty() { normalize(relative) } else { normalize(&format!("{folder}/{relative}")) }
}

/// Everything before the last `/`.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Everything after the last `/`.
pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether the name ends in a dot and `extension`, in any letter case.
pub fn has_extension(path: &str, extension: &str) -> bool {
    name(path).rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_as_windows_would() {
        assert_eq!(join("chars/a", r".\states\..\a.cns"), "chars/a/a.cns");
        assert_eq!(join("", "../../b"), "../../b");
        assert_eq!(join("/games/a", "../b"), "/games/b");
    }
}
