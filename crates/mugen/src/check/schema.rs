//! The parameters that each of M.U.G.E.N's controllers takes, with those that Ikemen GO adds.

use crate::format::{HitKind, HitParameter, hit_parameter, strip_word};

/// How a parameter's value is written.
#[derive(Clone, Copy, Debug)]
pub enum Syntax {
    Expressions,
    /// Expressions after an optional `F` or `S`.
    Resource,
    Text,
    Hit(&'static HitParameter),
}

/// The parameters of one controller.
#[derive(Clone, Copy, Debug)]
pub struct Schema(&'static str);

const EXPLOD: &str = "^anim id pos 'postype 'space facing vfacing random vel velocity accel friction scale bindid \
    bindtime removetime supermove supermovetime pausemovetime sprpriority ontop under layerno shadow reflection ownpal \
    remappal removeongethit removeonchangestate hidewithbars 'trans alpha angle xangle yangle xshear focallength \
    'projection window animelem animelemtime animfreeze animplayerno spriteplayerno synclayer syncparams syncid index \
    interpolation interpolation.* palfx.* afterimage.* shader* ignorehitpause";
const PROJECTILE: &str = "+hit projid ^projanim ^projhitanim ^projremanim ^projcancelanim projremove projremovetime \
    projshadow projreflection projmisstime projhits projpriority velocity velmul remvelocity accel projscale projangle \
    projxangle projyangle projclsnscale projclsnangle projwindow projxshear projfocallength 'projprojection offset \
    'postype projsprpriority projlayerno projstagebound projedgebound projheightbound projdepthbound supermovetime \
    pausemovetime ownpal remappal afterimage.* shader*";
const HELPER: &str = "'helpertype 'name id pos 'postype facing stateno keyctrl ownpal remappal pausemovetime \
    supermovetime size.* clsnproxy extendsmap inheritjuggle inheritchannels immortal kovelocity preserve standby \
    ownclsnscale ownprojectile map.*";

/// Controllers, then their parameters. `!` marks one that is required, `^` a resource, `'` plain text, and `*` any
/// ending. `+hit` adds HitDef's, and `+var` names such as `var(1)`.
const SCHEMAS: &[(&str, &str)] = &[
    (
        "afterimage",
        "time length timegap framegap 'trans alpha palcolor palhue palinvertall palinvertblend palbright palcontrast \
         palpostbright paladd palmul ignorehitpause",
    ),
    ("afterimagetime", "time value"),
    ("palfx allpalfx bgpalfx", "time color hue add mul sinadd sinmul sincolor sinhue invertall invertblend id index"),
    ("angleadd anglemul angleset", "value xangle yangle"),
    ("angledraw", "value xangle yangle scale"),
    ("appendtoclipboard displaytoclipboard", "'text params"),
    ("assertspecial", "!'flag flag* enabled"),
    ("attackdist", "value width height depth"),
    ("attackmulset", "value damage redlife dizzypoints guardpoints"),
    ("bindtoparent bindtoroot", "time facing pos"),
    ("bindtotarget", "id index time 'pos posz"),
    ("changeanim changeanim2", "!^value elem elemtime animplayerno spriteplayerno readplayerid"),
    ("changestate selfstate", "!value ctrl ^anim continue readplayerid"),
    ("clearclipboard fallenvshake gravity hitfalldamage hitfallvel movehitreset turn", ""),
    ("ctrlset hitadd lifeset poweradd powerset", "!value"),
    ("defencemulset", "!value 'multype onhit"),
    ("destroyself", "recursive removeexplods removetexts"),
    ("envcolor", "value time under"),
    ("envshake", "time ampl phase freq mul dir diradd decay"),
    ("explod modifyexplod", EXPLOD),
    ("explodbindtime", "id time value"),
    ("forcefeedback", "'waveform time 'freq 'ampl self lo hi"),
    ("gamemakeanim", "^value pos random under"),
    ("helper", HELPER),
    ("hitby nothitby", "'value 'value2 'attr time slot stack playerno playerid"),
    ("hitdef", "+hit"),
    ("hitfallset", "value xvel yvel"),
    ("hitoverride", "'attr slot stateno time forceair forceguard keepstate 'guardflag 'guardflag.not"),
    ("hitvelset posadd posset veladd velmul velset", "x y z"),
    ("lifeadd", "!value absolute kill"),
    ("makedust", "spacing pos pos2"),
    // Authors switch a controller off by changing its type to this.
    ("null", "*"),
    ("offset", "x y"),
    ("pause", "time movetime pausebg endcmdbuftime"),
    ("playerpush", "value priority 'affectteam"),
    (
        "playsnd",
        "!^value channel lowpriority pan abspan volume volumescale freqmul loop priority loopstart loopend loopcount \
         startposition stopongethit stoponchangestate",
    ),
    // Elecbyte's own characters write `x` and `y`. They change nothing, as both axes freeze.
    ("posfreeze", "value x y"),
    ("victoryquote", "value"),
    ("projectile", PROJECTILE),
    ("remappal", "source !dest"),
    ("removeexplod", "id index"),
    ("reversaldef", "!reversal.attr +hit"),
    ("screenbound", "value movecamera stagebound"),
    ("sndpan", "!channel pan abspan"),
    ("sprpriority", "value layerno"),
    ("statetypeset", "'statetype 'value 'movetype 'physics"),
    ("stopsnd", "!channel"),
    (
        "superpause",
        "time movetime pausebg endcmdbuftime darken brightness ^anim ^sound pos p2defmul poweradd unhittable",
    ),
    ("targetbind", "id index time pos"),
    ("targetdrop", "excludeid keepone"),
    ("targetfacing", "id index value"),
    ("targetlifeadd", "!value id index absolute kill dizzy redlife"),
    ("targetpoweradd targetstate", "!value id index"),
    ("targetveladd targetvelset", "id index x y z"),
    ("trans", "'trans alpha"),
    ("varadd varset parentvaradd parentvarset", "+var value v fv sysv sysfv"),
    ("varrandom", "!v range"),
    ("varrangeset", "first last value fvalue"),
    ("width", "edge player value"),
    ("zoom", "pos scale lag endlag camerabound time stagebound"),
];

impl Schema {
    pub const STATEDEF: Self = Self(
        "'type 'movetype 'physics ^anim ctrl velset poweradd juggle facep2 hitdefpersist movehitpersist \
         hitcountpersist sprpriority",
    );

    /// `None` for the controllers that only Ikemen has, whose parameters are not checked.
    pub fn of(controller: &str) -> Option<Self> {
        let is_named = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(controller));
        SCHEMAS.iter().find(|(names, _)| is_named(names)).map(|(_, parameters)| Self(parameters))
    }

    pub fn controllers() -> impl Iterator<Item = &'static str> {
        SCHEMAS.iter().flat_map(|(names, _)| names.split(' '))
    }

    pub fn required(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ').filter_map(|entry| entry.strip_prefix('!')).map(bare)
    }

    /// The names that are written out, for suggestions.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let hit = crate::format::HIT_PARAMETERS.iter().map(|known| known.name).filter(move |_| self.0.contains("+hit"));
        self.0.split(' ').filter(|entry| !entry.contains(['+', '*'])).map(bare).chain(hit)
    }

    /// `None` if the controller has no such parameter.
    pub fn syntax(self, name: &str) -> Option<Syntax> {
        if self.0.contains("+hit")
            && let Some(known) = hit_parameter(name)
        {
            return Some(if known.kind == HitKind::Cosmetic { Syntax::Text } else { Syntax::Hit(known) });
        }
        self.0.split(' ').chain(["redirectid"]).find_map(|entry| match entry.strip_suffix('*') {
            Some(start) => strip_word(name, start).map(|_| Syntax::Text),
            None if entry == "+var" => name.ends_with(')').then_some(Syntax::Expressions),
            None if !bare(entry).eq_ignore_ascii_case(name) => None,
            None if entry.contains('\'') => Some(Syntax::Text),
            None if entry.contains('^') => Some(Syntax::Resource),
            None => Some(Syntax::Expressions),
        })
    }
}

fn bare(entry: &str) -> &str {
    entry.trim_start_matches(['!', '^', '\''])
}
