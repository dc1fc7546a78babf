//! Every state controller, by name. Each reads its parameters once, and gives what it does when it runs.

mod attacks;
mod effects;
mod flow;
mod helpers;
mod motion;
mod projectiles;
mod status;
mod targets;
mod variables;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use flow::Header;

use super::{CaveatKind, Run};
use crate::compile::{Name, Parameters};

pub type Effect = Box<dyn Fn(&mut Run) + Send + Sync>;

type Compile = fn(&Parameters) -> Effect;
type Table = &'static [(&'static str, Compile)];

/// Those that only draw or sound, or that belong to systems which are off in a plain fight.
const WITHOUT_EFFECT: &str = "afterimage afterimagetime allpalfx appendtoclipboard bgpalfx changemovelist clearclipboard \
    depth dialogue displaytoclipboard dizzypointsadd dizzypointsset envcolor envshake explodbindtime \
    forcefeedback gamemakeanim guardpointsadd guardpointsset lifebaraction makedust modifybgctrl modifybgctrl3d \
    modifybgm modifyreflection modifyshadow modifysnd modifystagebg modifytext null palfx playbgm playsnd \
    printtoconsole redlifeadd redlifeset remappal remapsprite removetext roundtimeadd roundtimeset savefile savegame \
    scoreadd shaderset sndpan stopsnd storyboard targetdizzypointsadd targetguardpointsadd targetredlifeadd \
    targetscoreadd text trans transformsprite victoryquote zoom assertanalogvector";

static CONTROLLERS: LazyLock<FxHashMap<Name, Option<Compile>>> = LazyLock::new(|| {
    let tables = [
        attacks::TABLE,
        effects::TABLE,
        flow::TABLE,
        helpers::TABLE,
        motion::TABLE,
        projectiles::TABLE,
        status::TABLE,
        targets::TABLE,
        variables::TABLE,
    ];
    let modelled = tables.into_iter().flatten().map(|(name, compile)| (Name::of(name), Some(*compile)));
    modelled.chain(WITHOUT_EFFECT.split(' ').map(|name| (Name::of(name), None))).collect()
});

/// `None` for a controller that changes nothing in a fight.
pub fn compile(name: &str, parameters: &Parameters) -> Option<Effect> {
    match CONTROLLERS.get(&Name::of(name)) {
        Some(_) if effects::is_unseen_explod(name, parameters) => None,
        Some(known) => known.map(|compile| compile(parameters)),
        None if name.is_empty() => None,
        None => Some(unmodelled(format!("the controller {name}"))),
    }
}

fn effect(run: impl Fn(&mut Run) + Send + Sync + 'static) -> Effect {
    Box::new(run)
}

fn unmodelled(what: String) -> Effect {
    effect(move |run| run.note(CaveatKind::NotModelled, &what))
}

/// Overwrites a field if its parameter was given.
fn assign<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}
