//! Turns a character's text into what the simulator runs. Each state is compiled when it is first entered.

mod ai;
mod constants;
mod explods;
mod expression;
mod gate;
mod node;
mod parameters;
mod statement;
mod value;

use std::sync::{Arc, OnceLock};

use actionscope_model::Location;
use rustc_hash::FxHashMap;

pub use constants::Constant;
pub use expression::Compiler;
pub use gate::Gate;
pub use node::{Arguments, Name, Node, Operand, Probe, Redirect};
pub use parameters::{ActionArgument, Argument, Parameters};
pub use statement::{Action, Block, Step, Watch};
pub use value::{Packed, Value};

use crate::{
    format::{Character, DefaultContext, Dialect, STATE_PLUS_ONE, Span},
    sim::{Clip, CommandList, controllers::Header},
};
use explods::ReadExplods;
use statement::Setting;

/// The width of the screen in the units that the simulator shares between characters.
pub const SCREEN_WIDTH: f32 = 320.0;

/// The states that run on every tick, in their order.
pub const STANDING_STATES: [i32; 5] = [-4, -3, -2, -1, STATE_PLUS_ONE];

/// Tries another value for one parameter of one controller. No file is changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The line of the controller's header.
    pub controller: Location,
    pub parameter: String,
    pub value: String,
}

/// A character, ready to run. It is cheap to make, and can be shared between threads.
pub struct Program {
    pub character: Arc<Character>,
    pub dialect: Dialect,
    /// What one of its units is on a 320-wide screen.
    pub scale: f32,
    pub commands: CommandList,
    pub(crate) names: Names,
    pub(crate) hit_defaults: DefaultContext,
    /// What the DEF's `[Map]` gives each actor to start with.
    pub(crate) first_maps: Vec<(Name, f32)>,
    read_explods: OnceLock<ReadExplods>,
    edits: Vec<Edit>,
    constants: Vec<f32>,
    state_indices: FxHashMap<i32, usize>,
    states: Vec<(i32, OnceLock<CompiledState>)>,
    standing_states: [Option<usize>; STANDING_STATES.len()],
    functions: Vec<(String, OnceLock<CompiledFunction>)>,
    clips: FxHashMap<i32, OnceLock<Arc<Clip>>>,
}

pub(crate) struct Names {
    pub name: Name,
    pub display_name: Name,
    pub author: Name,
}

pub struct CompiledState {
    pub at: Span,
    pub header: Header,
    pub body: Block,
    pub locals: usize,
}

/// Its arguments are its first locals.
#[derive(Default)]
pub struct CompiledFunction {
    pub body: Block,
    pub locals: usize,
    pub results: Vec<usize>,
}

impl Program {
    pub fn new(character: Arc<Character>) -> Arc<Self> {
        Self::edited(character, Vec::new())
    }

    pub fn edited(character: Arc<Character>, edits: Vec<Edit>) -> Arc<Self> {
        let info = &character.info;
        let width = Some(info.local_coord.0).filter(|width| *width >= 1.0).unwrap_or(SCREEN_WIDTH);
        let state_indices: FxHashMap<i32, usize> = character.states.keys().copied().zip(0..).collect();
        let [name, display_name, author] = [&info.name, &info.display_name, &info.author].map(|text| Name::of(text));
        Arc::new(Self {
            dialect: character.dialect,
            scale: SCREEN_WIDTH / width,
            commands: CommandList::of(&character),
            names: Names { name, display_name, author },
            hit_defaults: DefaultContext::of(&character),
            first_maps: constants::first_maps(&character),
            read_explods: OnceLock::new(),
            edits,
            constants: constants::resolve(&character, width / SCREEN_WIDTH),
            standing_states: STANDING_STATES.map(|number| state_indices.get(&number).copied()),
            state_indices,
            states: character.states.keys().map(|number| (*number, OnceLock::new())).collect(),
            functions: character.functions.keys().map(|name| (name.clone(), OnceLock::new())).collect(),
            clips: character.animations.actions.keys().map(|number| (*number, OnceLock::new())).collect(),
            character,
        })
    }

    pub fn is_ikemen(&self) -> bool {
        self.dialect == Dialect::Ikemen
    }

    pub fn constant(&self, constant: Constant) -> f32 {
        self.constants[constant as usize]
    }

    pub(crate) fn sizes(&self) -> [f32; Constant::SIZES] {
        std::array::from_fn(|index| self.constants[index])
    }

    /// A constant that is not in the table: one of `[Constants]`, or one that only Ikemen reads.
    pub(crate) fn other_constant(&self, name: &str) -> Option<f32> {
        constants::other(&self.character, name)
    }

    /// Whether any trigger of its own can see explods with this id.
    pub(crate) fn reads_explods(&self, id: i32, shared: bool) -> bool {
        self.read_explods.get_or_init(|| ReadExplods::of(&self.character)).include(id, shared)
    }

    pub(crate) fn clip(&self, action: i32) -> Option<&Arc<Clip>> {
        let animations = &self.character.animations;
        let cell = self.clips.get(&action)?;
        Some(cell.get_or_init(|| Arc::new(Clip::of(animations, &animations.actions[&action]))))
    }

    pub(crate) fn has_action(&self, action: i32) -> bool {
        self.clips.contains_key(&action)
    }

    pub(crate) fn state_index(&self, number: i32) -> Option<usize> {
        self.state_indices.get(&number).copied()
    }

    /// The index of the state at this place in [`STANDING_STATES`].
    pub(crate) fn standing_state(&self, place: usize) -> Option<usize> {
        self.standing_states[place]
    }

    pub(crate) fn state(&self, index: usize) -> &CompiledState {
        let (number, cell) = &self.states[index];
        cell.get_or_init(|| {
            let state = &self.character.states[number];
            let mut compiler = Compiler::new(self);
            let header = Header::compile(&Parameters::new(&compiler, &state.parameters, state.at));
            let body = compiler.block(&state.body, Setting { in_hit_pause: false, counts: *number >= 0 });
            CompiledState { at: state.at, header, body, locals: compiler.locals.len() }
        })
    }

    fn function_index(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.functions.binary_search_by(|(known, _)| known.cmp(&name)).ok()
    }

    pub(crate) fn function(&self, index: usize) -> &CompiledFunction {
        let (name, cell) = &self.functions[index];
        cell.get_or_init(|| {
            let function = &self.character.functions[name];
            let mut compiler = Compiler::new(self);
            compiler.locals = function.arguments.iter().map(|name| Name::of(self.character.text(*name))).collect();
            let results = function.results.iter().map(|name| compiler.local(self.character.text(*name))).collect();
            let body = compiler.block(&function.body, Setting { in_hit_pause: true, counts: false });
            CompiledFunction { body, locals: compiler.locals.len(), results }
        })
    }
}
