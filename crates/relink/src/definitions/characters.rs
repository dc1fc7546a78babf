//! Who each model is.

#[rustfmt::skip]
pub const NAMES: &[(&str, &str)] = &[
    ("pl0000", "Gran"), ("pl0100", "Djeeta"), ("pl0200", "Katalina"), ("pl0300", "Rackam"), ("pl0400", "Io"),
    ("pl0500", "Eugen"), ("pl0600", "Rosetta"), ("pl0700", "Ferry"), ("pl0800", "Lancelot"), ("pl0900", "Vane"),
    ("pl1000", "Percival"), ("pl1100", "Siegfried"), ("pl1200", "Charlotta"), ("pl1300", "Yodarha"),
    ("pl1400", "Narmaya"), ("pl1500", "Ghandagoza"), ("pl1600", "Zeta"), ("pl1700", "Vaseraga"),
    ("pl1800", "Cagliostro"), ("pl1900", "Id"), ("pl2000", "Id, dragon form"), ("pl2100", "Sandalphon"),
    ("pl2200", "Seofon"), ("pl2300", "Tweyen"), ("pl2400", "Gallanza"), ("pl2500", "Maglielle"), ("pl2600", "Beatrix"),
    ("pl2700", "Eustace"), ("pl2800", "Fraux"), ("pl2900", "Fediel"),
    ("wp0290", "Ares"), ("wp0291", "Ares's sword"), ("wp0292", "Ares's shield"), ("wp0590", "Grenade"),
    ("wp0690", "Rose vine"), ("wp0691", "Vine"), ("wp0692", "Large vine"), ("wp0693", "Large rose"),
    ("wp0694", "Leafy vine"), ("wp0790", "Momo"), ("wp0791", "Fugee"), ("wp0792", "Nicola"), ("wp0793", "GeeGee"),
    ("wp0794", "Beppo"), ("wp1690", "Second spear"), ("wp1890", "Ouroboros"), ("wp1892", "Decoy"),
    ("wp1893", "Small SBA dagger"), ("wp1894", "SBA dagger"), ("wp1895", "Spear"), ("wp1896", "Chakram"),
    ("wp1897", "Blades"), ("wp1898", "Hammer"), ("wp2290", "Avatar"),
];

/// The characters whose spawned entities can deal the damage, and what those are.
pub const SPAWNERS: &[(&str, &str)] = &[
    ("pl0200", "Ares"),
    ("pl0500", "grenades"),
    ("pl0600", "roses and vines"),
    ("pl0700", "pets"),
    ("pl1800", "spawned weapons"),
    ("pl2100", "thrown gems"),
    ("pl2200", "the avatar"),
];

pub fn look_up(table: &[(&str, &'static str)], model: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == model).map(|(_, text)| *text)
}
