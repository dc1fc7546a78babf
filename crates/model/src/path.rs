//! Paths inside a drop. They use `/` on every system.

/// Turns backslashes into `/` and resolves `.` and `..` as far as the path itself allows.
pub fn normalize(path: &str) -> String {
    // A game folder has tens of thousands of paths, and hardly any has something to resolve.
    let may_change = |(before, byte): (u8, u8)| (byte == b'\\') | ((before == b'/') & matches!(byte, b'/' | b'.'));
    let pairs = path.bytes().zip(path.bytes().skip(1));
    if !pairs.fold(path.starts_with(['.', '\\']) || path.ends_with('/'), |found, pair| found | may_change(pair)) {
        return path.to_owned();
    }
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
    &path[..last_slash(path).unwrap_or(0)]
}

/// Everything after the last `/`.
pub fn name(path: &str) -> &str {
    &path[last_slash(path).map_or(0, |slash| slash + 1)..]
}

fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// The name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether the name ends in a dot and `extension`, in any letter case.
pub fn has_extension(path: &str, extension: &str) -> bool {
    let ending = path.len().checked_sub(extension.len() + 1).map(|dot| &path.as_bytes()[dot..]);
    matches!(ending, Some([b'.', found @ ..]) if found.eq_ignore_ascii_case(extension.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_as_windows_would() {
        assert_eq!(join("chars/a", r".\states\..\a.cns"), "chars/a/a.cns");
        assert_eq!(join("", "../../b"), "../../b");
        assert_eq!(join("/games/a", "../b"), "/games/b");
        for (written, normal) in [("a//b/", "a/b"), ("./a", "a"), ("a/.", "a"), (r"\a", "/a"), ("a/.b/c.d", "a/.b/c.d")]
        {
            assert_eq!(normalize(written), normal);
        }
    }
}
