//! When each of an action's edges can be taken.

use std::ops::Range;

use super::{Action, Branch, Character, Choices, Edge, EdgeKind, Script};
use crate::{
    Frame,
    definitions::{controls::Behaviour, flags},
    names::MotionId,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    /// The frames, in the first way of playing the action that has any.
    Open {
        frames: Vec<Range<Frame>>,
        choices: Choices,
    },
    /// Any frame from this one on.
    From(Frame),
    Never(String),
    /// The drop has too little to tell.
    Unknown,
}

impl Character {
    pub fn openings(&self, action: Action) -> Vec<(Edge, Opening)> {
        let edges = action.edges();
        if edges.is_empty() {
            return Vec::new();
        }
        let scripts = self.scripts(action);
        let opening = |edge: Edge| match edge.kind {
            EdgeKind::Branch(branch) => branch_opening(action, branch, &scripts),
            _ => self.exit_opening(action, edge),
        };
        edges.into_iter().map(|edge| (edge, opening(edge))).collect()
    }

    /// The action in each way that it can play.
    pub fn scripts<'a>(&'a self, action: Action<'a>) -> Vec<(Choices, Script<'a>)> {
        self.alternatives(action).into_iter().map(|choices| (choices, self.script(action, choices))).collect()
    }

    /// The motions in its slots, and those whose ids its control type works out.
    pub fn motions_of(&self, action: Action) -> Vec<MotionId> {
        let mut ids: Vec<MotionId> = Vec::new();
        let played = self.scripts(action).into_iter().flat_map(|(_, script)| script.steps).map(|step| step.id);
        for id in action.motions().map(|(_, id)| id).chain(played) {
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        ids
    }

    /// For a release, the frames in which letting go leads there.
    fn exit_opening(&self, action: Action, edge: Edge) -> Opening {
        let choices = Choices { parried: edge.kind == EdgeKind::Parried, ..Choices::default() };
        let script = self.script(action, choices);
        let stage = |stage: usize| stage.checked_sub(1).map_or(Some(0), |index| script.stages.get(index).copied());
        let has_tap_edge = || action.hidden_edges().iter().any(|edge| edge.kind == EdgeKind::TapRelease);
        let (start, end) = match edge.kind {
            _ if !script.has_known_length() => return Opening::Unknown,
            EdgeKind::TapRelease => (Some(0), stage(1)),
            EdgeKind::Release => (stage(has_tap_edge().into()), None),
            EdgeKind::Stage(number) => (stage(number), stage(number + 1)),
            EdgeKind::Parried => {
                let ready = self.script(action, Choices { parried: true, ..choices }).length;
                (Some(ready), Some(ready + super::to_frames(action.work(1)).max(1)))
            }
            _ => (Some(script.length), Some(script.length + 1)),
        };
        match (start, end) {
            (Some(start), Some(end)) if start < end => {
                Opening::Open { frames: Vec::from([Range { start, end }]), choices }
            }
            (Some(start), None) => Opening::From(start),
            _ => Opening::Never("its stage takes no time to pass".into()),
        }
    }
}

fn branch_opening(action: Action, branch: Branch, scripts: &[(Choices, Script)]) -> Opening {
    let is_plain = matches!(branch, Branch::Plain(_));
    if is_plain && !action.follows_branches() {
        return Opening::Never("bit 0 of straddleFlagBit_ is clear, so the press starts an opener".into());
    }
    let mut open = scripts.iter().map(|(choices, script)| (script.open_frames(branch), *choices));
    if let Some((frames, choices)) = open.find(|(frames, _)| !frames.is_empty()) {
        return Opening::Open { frames, choices };
    }
    let any = |holds: &dyn Fn(&Script) -> bool| scripts.iter().any(|(_, script)| holds(script));
    if action.control().behaviour == Behaviour::Undocumented
        || any(&|script| !script.has_every_motion())
        || !any(&|script| script.has_flags())
    {
        return Opening::Unknown;
    }
    let has = |flag| any(&|script| script.with_flag(flag).next().is_some());
    Opening::Never(match branch {
        Branch::Plain(_) if any(&|script| !script.windows(branch).is_empty()) => {
            "isCheckComboCutAbility_ is set, and no Flag1:7 comes before the window closes".into()
        }
        Branch::Plain(_) => format!("neither {} nor {} opens", branch.flags()[0], branch.flags()[1]),
        Branch::Just(_) if has(flags::JUST_WINDOW) => "no Flag1:19 follows Flag1:18".into(),
        Branch::Just(_) => "Flag1:18 never opens".into(),
        Branch::Hold(_) if has(flags::HOLD) => "Flag1:17 has Config 1, and needs Config 0".into(),
        Branch::Hold(_) => "Flag1:17 never opens".into(),
        Branch::Hit => "Flag0:19 never fires".into(),
    })
}
