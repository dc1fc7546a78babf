//! A character's files, each read at most once and only when asked for.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use actionscope_model::File;

use super::Motion;
use crate::{
    format::{Document, Node},
    names::{Model, MotionId, Role, TrackKind},
};

#[derive(Clone, Debug)]
pub struct Source {
    pub file: File,
    pub model: Model,
    pub role: Role,
}

/// A node of one of the store's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId {
    pub file: usize,
    pub index: u32,
}

#[derive(Default)]
struct MotionFiles {
    animation: Option<usize>,
    variants: BTreeMap<u8, Variant>,
}

#[derive(Default)]
struct Variant {
    tracks: Vec<(TrackKind, usize)>,
    motion: OnceLock<Box<Motion>>,
}

pub struct Store {
    sources: Vec<Source>,
    documents: Vec<OnceLock<Arc<Document>>>,
    motions: BTreeMap<Model, BTreeMap<MotionId, MotionFiles>>,
}

impl Store {
    pub fn new(sources: Vec<Source>) -> Self {
        let mut motions: BTreeMap<Model, BTreeMap<MotionId, MotionFiles>> = BTreeMap::new();
        for (file, source) in sources.iter().enumerate() {
            let (Role::Animation(id) | Role::Track(id, ..)) = source.role else { continue };
            let files = motions.entry(source.model).or_default().entry(id).or_default();
            match source.role {
                Role::Track(_, variant, kind) => files.variants.entry(variant).or_default().tracks.push((kind, file)),
                _ => files.animation = Some(file),
            }
        }
        for files in motions.values_mut().flat_map(BTreeMap::values_mut).filter(|files| files.variants.is_empty()) {
            files.variants.insert(0, Variant::default());
        }
        Self { documents: sources.iter().map(|_| OnceLock::new()).collect(), sources, motions }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// `file` is an index into [`Store::sources`].
    pub fn document(&self, file: usize) -> &Arc<Document> {
        self.documents[file].get_or_init(|| Arc::new(Document::read(&self.sources[file].file)))
    }

    pub fn document_for(&self, role: Role) -> Option<(usize, &Arc<Document>)> {
        let file = self.sources.iter().position(|source| source.role == role)?;
        Some((file, self.document(file)))
    }

    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.sources.get(id.file)?;
        self.document(id.file).node(id.index)
    }

    /// The models that have motions: the character and its weapons.
    pub fn models(&self) -> impl Iterator<Item = Model> {
        self.motions.keys().copied()
    }

    pub fn motion_ids(&self) -> impl Iterator<Item = (Model, MotionId)> {
        self.motions.iter().flat_map(|(&model, motions)| motions.keys().map(move |&id| (model, id)))
    }

    pub fn has_motion(&self, model: Model, id: MotionId) -> bool {
        self.files(model, id).is_some()
    }

    pub fn variants(&self, model: Model, id: MotionId) -> impl Iterator<Item = u8> {
        self.files(model, id).into_iter().flat_map(|files| files.variants.keys().copied())
    }

    /// A variant that has no files gives way to the lowest that has.
    pub fn motion(&self, model: Model, id: MotionId, variant: u8) -> Option<&Motion> {
        let files = self.files(model, id)?;
        let (&number, variant) = files.variants.get_key_value(&variant).or(files.variants.first_key_value())?;
        Some(
            variant
                .motion
                .get_or_init(|| Box::new(Motion::read(self, (model, id, number), files.animation, &variant.tracks))),
        )
    }

    /// Reads every variant of one motion.
    pub fn every_variant(&self, model: Model, id: MotionId) -> impl Iterator<Item = &Motion> {
        self.variants(model, id).filter_map(move |variant| self.motion(model, id, variant))
    }

    /// Reads every motion.
    pub fn every_motion(&self) -> impl Iterator<Item = &Motion> {
        self.motion_ids().flat_map(|(model, id)| self.every_variant(model, id))
    }

    fn files(&self, model: Model, id: MotionId) -> Option<&MotionFiles> {
        self.motions.get(&model)?.get(&id)
    }
}
