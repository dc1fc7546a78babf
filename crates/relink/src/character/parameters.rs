//! What is used of a parameter file: damage caps and weapon animations.
//!
//! No real file was at hand, so entries are found by their keys at any depth and not by their path.

use std::collections::BTreeMap;

use super::{NodeId, Version};
use crate::{
    format::{Document, Kind, Node},
    names::{Model, MotionId},
};

/// More than the game has actions in all.
const MAX_WEAPON_ANIMATIONS: usize = 2000;
/// Each animation of an item holds a copy of its name.
const MAX_NAME_CHARACTERS: usize = 200;
const CURVE_KEYS: [&str; 4] = ["damageLimitMin_", "damageLimitMax_", "atkRateMin_", "atkRateMax_"];
const FIXED_CAP_KINDS: [&str; 5] = ["NormalAttack", "SpecialAttack", "Ability", "LinkAttack", "SpecialArts"];
const WEAPON_LISTS: [&str; 4] =
    ["weaponSetDataList_", "attackRoseMotList_", "plantRoseMotList_", "weaponAnimSetDataList_"];

pub struct Cap {
    pub limit: Option<f64>,
    pub node: NodeId,
}

/// One animation that a weapon plays along with one of the character's motions.
pub struct WeaponAnimation {
    pub list: &'static str,
    pub name: String,
    pub trigger: Option<MotionId>,
    pub weapon_type: Option<i64>,
    pub model: Option<Model>,
    pub animation: String,
    pub node: NodeId,
}

#[derive(Default)]
pub struct Parameters {
    /// By `index_`. The first entry with an index counts.
    pub caps: BTreeMap<i64, Cap>,
    /// The caps of versions before 1.3, by key.
    pub fixed_caps: Vec<(String, Cap)>,
    pub weapons: Vec<WeaponAnimation>,
    pub version: Option<Version>,
}

impl Parameters {
    pub fn read(file: usize, document: &Document) -> Self {
        let mut parameters = Self::default();
        if let Some(root) = document.root() {
            parameters.collect(file, root, None);
        }
        parameters
    }

    fn collect(&mut self, file: usize, node: Node, weapon_list: Option<&'static str>) {
        let id = NodeId { file, index: node.index };
        if CURVE_KEYS.iter().any(|key| node.is(key)) {
            self.version = Some(Version::From20);
        }
        if node.kind() == Kind::Scalar {
            let kind = node.key().strip_prefix("damageLimit").unwrap_or_default();
            if FIXED_CAP_KINDS.iter().any(|known| kind.starts_with(known)) {
                self.fixed_caps.push((node.key().to_owned(), Cap { limit: node.number(), node: id }));
                self.version = self.version.max(Some(Version::Before13));
            }
            return;
        }
        if let Some((index, limit)) = node.get("index_").and_then(Node::integer).zip(node.get("damageLimit_")) {
            self.caps.entry(index).or_insert(Cap { limit: limit.number(), node: id });
            self.version = self.version.max(Some(Version::From13));
        }
        if let Some((list, trigger)) = weapon_list.zip(node.get("keyAnimationName_").or(node.get("motionId_"))) {
            return self.add_weapon(list, node, trigger, id);
        }
        let weapon_list = WEAPON_LISTS.into_iter().find(|list| node.is(list)).or(weapon_list);
        node.children().for_each(|child| self.collect(file, child, weapon_list));
    }

    fn add_weapon(&mut self, list: &'static str, item: Node, trigger: Node, node: NodeId) {
        let named = item
            .descendants()
            .filter_map(|part| Some((part.get("animationName_").or(part.get("animId_"))?, part.get("objId_"))));
        let listed = item.get("animationList_").into_iter().flat_map(Node::descendants);
        let bare = listed.filter(|value| {
            value.kind() == Kind::Scalar && value.text().len() == 4 && (value.is("") || value.is("Element"))
        });
        let name = item.get("actionName_").map_or("", Node::text);
        let weapon_type = item.get("weaponType_").and_then(Node::integer);
        let room = MAX_WEAPON_ANIMATIONS - self.weapons.len();
        for (animation, object) in named.chain(bare.map(|animation| (animation, None))).take(room) {
            self.weapons.push(WeaponAnimation {
                list,
                name: name.chars().take(MAX_NAME_CHARACTERS).collect(),
                trigger: MotionId::parse(trigger.text()),
                weapon_type,
                // An object id holds its kind above the model's four digits.
                model: object.and_then(Node::bits).and_then(|id| Model::parse(&format!("wp{:04x}", id & 0xFFFF))),
                animation: animation.text().to_owned(),
                node,
            });
        }
    }
}
