//! Sorts a drop's files into characters. Files with the game's own names are not read here.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use actionscope_model::{
    Candidate, Diagnostic, Discovery, File, FileSet, Location, Subject, decode_text, path, sort_by_key,
};
use rustc_hash::FxHashMap;

use crate::{
    character::{Character, Shared, Source},
    format::{Document, Form},
    names::{self, Model, MotionId, Role, TrackKind},
};

const MOD_FOLDER: &str = "gbfr/data/";
const EXTENSIONS: [&str; 4] = ["msg", "json", "bxm", "xml"];
const HEAD_BYTES: u64 = 2048;
/// Files with other names are told by content. A game folder has too many of them, and none that matters.
const MAX_SNIFFED: usize = 256;
/// For a small file in a small drop, the extension need not be right either.
const SMALL_DROP: usize = 8;
const SMALL_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone)]
struct Found {
    source: Source,
    /// The game folder, mod or plain folder that it is in, numbered in the order dropped.
    root: usize,
    in_mod: bool,
}

/// What a file's folder is to one version of a character. A later layer overrides an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    /// Another version's.
    Borrowed,
    Own,
    /// No version's: a mod, or an edited file on its own.
    Loose,
}

pub fn discover(files: &FileSet) -> Discovery {
    let (shared, found): (Vec<_>, Vec<_>) =
        identify(files.dropped()).into_iter().partition(|found| found.source.role.is_shared());
    let mut problems: Vec<_> = files.dropped().iter().filter_map(packed_archive).collect();
    if found.is_empty() {
        problems.extend(shared.iter().filter(|found| !found.source.file.has_extension("json")).map(needs_actions));
    }
    let shared = Arc::new(Shared::new(overlay(shared.iter().map(|found| (found, Layer::Loose)))));
    let (loose, owned): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|found| found.source.model == Model::UNKNOWN && is_track_or_other(found));
    let mut groups: Vec<_> = by_character(owned).into_iter().collect();
    sort_by_key(&mut groups, |(model, group)| {
        (!group.iter().any(|found| found.source.role == Role::Actions), model.folder() != "pl")
    });
    // A game folder has a file or two for hundreds of models that have no moves.
    let has_moves = |group: &[Found]| group.iter().any(|found| !matches!(found.source.role, Role::Info | Role::Other));
    if groups.iter().any(|(_, group)| has_moves(group)) {
        groups.retain(|(_, group)| has_moves(group));
    }
    // Beside characters, other BXM files are no subjects. A lone character takes them in, for its tree view.
    let (others, loose): (Vec<_>, Vec<_>) =
        loose.into_iter().partition(|found| !groups.is_empty() && found.source.role == Role::Other);
    if let [(_, group)] = groups.as_mut_slice() {
        group.extend(others);
    }
    let mut candidates = Vec::new();
    for (model, group) in groups {
        let versions = versions(&group);
        let several = versions.len() > 1;
        for sources in versions {
            candidates.push(candidate(model, sources, several, &shared));
        }
    }
    candidates.extend(loose.into_iter().map(|found| candidate(Model::UNKNOWN, vec![found.source], false, &shared)));
    Discovery { candidates, problems }
}

fn is_track_or_other(found: &Found) -> bool {
    matches!(found.source.role, Role::Track(..) | Role::Other)
}

fn identify(files: &[File]) -> Vec<Found> {
    let mut roots: FxHashMap<String, usize> = FxHashMap::default();
    let mut place = |file: &File, (model, role): (Model, Role), is_renamed: bool| {
        let path = file.path().to_lowercase();
        // A renamed copy of an action file is a version of its own, even beside the original.
        let root = if is_renamed && role == Role::Actions { &path } else { root_of(&path, model) };
        let count = roots.len();
        let number = roots.get(root).copied().unwrap_or_else(|| *roots.entry(root.to_owned()).or_insert(count));
        Found { source: Source { file: file.clone(), model, role }, root: number, in_mod: root.ends_with(MOD_FOLDER) }
    };
    let (mut found, mut unnamed) = (Vec::new(), Vec::new());
    for file in files {
        let name = file.name().to_ascii_lowercase();
        match names::classify(&name) {
            // Other systems of the game name their files after models too.
            Some((_, Role::Info)) if is_in_other_system(file) => {}
            Some(identity) => found.push(place(file, identity, false)),
            None if files.len() <= SMALL_DROP && file.size() <= SMALL_FILE_BYTES => unnamed.push(file),
            None if name.contains("_seq.") => {}
            None if EXTENSIONS.iter().any(|extension| file.has_extension(extension)) => unnamed.push(file),
            None => {}
        }
    }
    if unnamed.len() <= MAX_SNIFFED {
        found.extend(unnamed.into_iter().filter_map(|file| Some(place(file, sniff(file)?, true))));
    }
    found
}

fn is_in_other_system(file: &File) -> bool {
    let folder = file.folder().to_ascii_lowercase();
    folder.rsplit_once("system/").is_some_and(|(_, inner)| !inner.starts_with("player/data"))
}

/// The start of a lower-case path, up to the game's own folders.
fn root_of(path: &str, model: Model) -> &str {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    if let Some(start) = folder.rfind(MOD_FOLDER) {
        return &folder[..start + MOD_FOLDER.len()];
    }
    let system = ["system/player/", "system/table/", "system/fsm/"].into_iter().find_map(|inner| folder.rfind(inner));
    let motions = || {
        [model.as_str(), model.folder()]
            .into_iter()
            .try_fold(folder, |rest, inner| rest.strip_suffix('/')?.strip_suffix(inner))
    };
    system.map(|start| &folder[..start]).or_else(motions).unwrap_or(folder)
}

fn sniff(file: &File) -> Option<(Model, Role)> {
    let head = file.read_head(HEAD_BYTES).ok()?;
    let form = Form::of(&head)?;
    let text = if form.is_text() { decode_text(&head) } else { String::from_utf8_lossy(&head) };
    let name = file.name().to_ascii_lowercase();
    if form == Form::Bxm || (form == Form::Xml && (text.contains("<SeqRoot") || name.ends_with(".bxm.xml"))) {
        return Some(sniff_track(file, &name).unwrap_or((Model::UNKNOWN, Role::Other)));
    }
    let has = |keys: &[&str]| form != Form::Xml && keys.iter().any(|key| text.contains(key));
    let is_parameter_class =
        |(start, _): (usize, &str)| text.get(start.saturating_sub(6)..start).and_then(Model::leading);
    let class_model = text.match_indices("Param").next().and_then(is_parameter_class).filter(|_| form != Form::Xml);
    let role = match () {
        () if has(&["ActionInfo", "saveMotId01_", "branchXAtk_"]) && has(&["id_"]) => Role::Actions,
        () if has(&["CharacterInfo", "normalFirstAttackActionId_"]) => Role::Info,
        () if class_model.is_some() || has(&["damageLimitDataList_"]) => Role::Parameters,
        () => return None,
    };
    Some((Model::leading(&name).or(class_model).unwrap_or(Model::UNKNOWN), role))
}

fn sniff_track(file: &File, name: &str) -> Option<(Model, Role)> {
    let document = Document::read(file);
    let track = document.root().filter(|root| root.is("SeqRoot"))?.elements().next()?;
    let kind = track.key().strip_suffix("Track").and_then(TrackKind::parse).unwrap_or(TrackKind("other"));
    let (model, motion, rest) = names::motion_of(name).unwrap_or((Model::UNKNOWN, MotionId(0), ""));
    let variant = rest.get(1..2).and_then(|digit| digit.parse().ok()).unwrap_or(0);
    Some((model, Role::Track(motion, variant, kind)))
}

/// A weapon goes with its owner, and a file that names no model goes with the only character, if there is one.
fn by_character(files: Vec<Found>) -> BTreeMap<Model, Vec<Found>> {
    let mut groups: BTreeMap<Model, Vec<Found>> = BTreeMap::new();
    for found in files {
        groups.entry(found.source.model).or_default().push(found);
    }
    for (weapon, owner) in groups.keys().filter_map(|&model| Some((model, model.owner()?))).collect::<Vec<_>>() {
        if groups.contains_key(&owner) {
            let files = groups.remove(&weapon).unwrap_or_default();
            groups.entry(owner).or_default().extend(files);
        }
    }
    if groups.len() == 2
        && let Some(mut unowned) = groups.remove(&Model::UNKNOWN)
        && let Some((&model, group)) = groups.iter_mut().next()
    {
        unowned.iter_mut().for_each(|found| found.source.model = model);
        group.extend(unowned);
    }
    groups
}

/// Each folder with an action file of its own is a version of the character. Mods and loose files apply to all of them.
fn versions(group: &[Found]) -> Vec<Vec<Source>> {
    let is_base_actions = |found: &&Found| found.source.role == Role::Actions && !found.in_mod;
    let mut sizes: BTreeMap<usize, usize> = BTreeMap::new();
    sizes.extend(group.iter().filter(is_base_actions).map(|found| (found.root, 0)));
    for found in group {
        sizes.entry(found.root).and_modify(|size| *size += 1);
    }
    let Some(&largest) = sizes.values().max() else {
        return vec![overlay(group.iter().map(|found| (found, Layer::Loose)))];
    };
    let version = |(&root, &size): (&usize, &usize)| {
        let layer = |found: &Found| match found.root {
            own if own == root => Layer::Own,
            other if sizes.contains_key(&other) => Layer::Borrowed,
            _ => Layer::Loose,
        };
        // A few edited files take the rest from a whole version. A whole version may have lost a file on purpose.
        let borrows = 2 * size <= largest;
        overlay(
            group.iter().map(|found| (found, layer(found))).filter(|&(_, layer)| borrows || layer != Layer::Borrowed),
        )
    };
    sizes.iter().map(version).collect()
}

/// Keeps one file for each role, as the mod loader does: a mod over the game, a later mod over an earlier one, and
/// JSON or XML over the binary form.
fn overlay<'a>(files: impl Iterator<Item = (&'a Found, Layer)>) -> Vec<Source> {
    let mut ranked: Vec<_> = files
        .map(|(found, layer)| {
            let Source { file, model, role } = &found.source;
            let name = if *role == Role::Other { file.name().split('.').next() } else { None };
            let is_english = *role == Role::Text && path::name(file.folder()).eq_ignore_ascii_case("en");
            let is_text = file.has_extension("json") || file.has_extension("xml");
            ((*role, *model, name), Reverse((is_english, found.in_mod, layer, found.root, is_text)), &found.source)
        })
        .collect();
    sort_by_key(&mut ranked, |&(identity, rank, _)| (identity, rank));
    ranked.dedup_by_key(|(identity, ..)| *identity);
    ranked.into_iter().map(|(.., source)| source.clone()).collect()
}

/// `sources` is not empty, and its main file comes first.
fn candidate(model: Model, sources: Vec<Source>, has_rivals: bool, shared: &Arc<Shared>) -> Candidate {
    let main = &sources[0];
    let path =
        if sources.len() > 1 && main.role > Role::Info { main.file.folder() } else { main.file.path() }.to_owned();
    let mut name = match shared.character_name(model) {
        Some(name) => format!("{name} ({model})"),
        None if model == Model::UNKNOWN => main.file.name().to_owned(),
        None => model.to_string(),
    };
    if has_rivals {
        let lowercase = path.to_ascii_lowercase();
        let is_renamed = names::classify(path::name(&lowercase)).is_none();
        let place = if is_renamed { &path } else { &path[..root_of(&lowercase, model).len()] };
        let folder = place.rsplit('/').find(|part| !part.is_empty() && !part.eq_ignore_ascii_case("data"));
        name = format!("{name}, {}", folder.unwrap_or(main.file.name()));
    }
    let shared = shared.clone();
    let open = move || Ok(Arc::new(Character::open(model, sources.clone(), shared.clone())?) as Arc<dyn Subject>);
    Candidate { name, path, open: Box::new(open) }
}

fn packed_archive(file: &File) -> Option<Diagnostic> {
    ["data.i", "data.0"].iter().any(|name| file.name().eq_ignore_ascii_case(name)).then(|| {
        Diagnostic::note("packed-game-data", "this is Granblue Fantasy: Relink's packed archive, which is not read")
            .at(Location::file(file.path()))
            .with_fix("Extract it with GBFRDataTools, and add its system/player and pl folders.")
    })
}

fn needs_actions(found: &Found) -> Diagnostic {
    Diagnostic::note("missing-file", "this Relink file only gives names or caps to a character's actions")
        .at(Location::file(found.source.file.path()))
        .with_fix(format!("Add {}.", Role::Actions.game_path(Model::UNKNOWN)))
}
