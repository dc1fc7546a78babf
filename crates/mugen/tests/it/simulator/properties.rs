//! What holds for any character, tried on generated ones.

use actionscope_mugen::{frame_data::Measurement, sim::Guard};
use proptest::{prelude::*, sample::select};

use super::*;
use crate::support::seeded;

const NUMBERS: &str = "0 1 2 -1 -2 4 7 200 201 0.5 -3.25 2147483647 -2147483647 99999999999.0";
const TRIGGERS: &str = "time;stateno;ctrl;var(0);fvar(1);movecontact;ishelper;random;pos x;vel y;p2bodydist x;animtime;\
    numtarget;numexplod;gethitvar(hittime);parent, time;target, life;helper(1), id;animelemno(time);id;roundstate;\
    movetype = A;animelem = 2;frontedgebodydist;projhittime(0);(var(0) := time)";
const OPERATORS: &str = "+ - * / % ** < <= = != > >= && || ^^ & |";

/// Each `?` is an expression.
const CONTROLLERS: &str = "ChangeState,value=200+(?)%2|SelfState,value=?,ctrl=?|ChangeAnim,value=(?)%5,elem=?|\
    ChangeAnim2,value=?|VarSet,var(0)=?|VarAdd,fv=?,value=?|ParentVarAdd,var(0)=?|VarRandom,v=0,range=?~?|\
    VelSet,x=?,y=?|VelMul,x=?|PosAdd,x=?,y=?|PosSet,x=?|Turn|Gravity|Width,value=?~?|CtrlSet,value=?|\
    StateTypeSet,statetype=A,physics=A|Helper,stateno=201,id=1,pos=?~?,keyctrl=?,inheritjuggle=?,clsnproxy=?|\
    DestroySelf,recursive=?|BindToParent,time=?,pos=?~?|Pause,time=?,movetime=?|SuperPause,time=?,p2defmul=?|\
    HitDef,attr=S~NA,guardflag=M,damage=?~?,pausetime=?~?,ground.velocity=?~?,ground.hittime=?,fall=?,snap=?~?~0~?|\
    HitDef,attr=S~NT,p1stateno=201,p2stateno=201,numhits=?,getpower=?,affectteam=B|\
    HitDef,attr=S~NA,guardflag=M,damage=9~1,ground.hittime=9,hitflag=MAFDP|ReversalDef,reversal.attr=SCA~AA,pausetime=?~?|\
    Projectile,attr=S~SP,projanim=1,projhits=?,velocity=?~?,projmisstime=?,projpriority=?,pausetime=?,air.juggle=?|\
    ModifyProjectile,projhits=?,projanim=?|TargetBind,time=?,pos=?~?|BindToTarget,pos=?~?|TargetState,value=?|\
    TargetLifeAdd,value=?|TargetDrop|TargetAdd,playerid=56+(?)%4|HitAdd,value=?|LifeAdd,value=?|PowerSet,value=?|\
    NotHitBy,value=SCA,time=?|HitOverride,attr=SCA~AA,stateno=?,slot=?,time=?|DefenceMulSet,value=?|\
    AttackMulSet,value=?|Explod,anim=?,removetime=?|ModifyExplod,removetime=?|VelAdd,x=?,redirectid=56+(?)%4|\
    GetHitVarSet,hittime=?,fallcount=?,down.recovertime=?|ModifyPlayer,hitpausetime=?,lifemax=?";

fn words(list: &'static str, separator: char) -> impl Strategy<Value = String> {
    select(list.split(separator).collect::<Vec<_>>()).prop_map(str::to_owned)
}

fn expression(leaf: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = String> {
    leaf.prop_recursive(2, 6, 2, |inner| {
        let binary =
            (inner.clone(), words(OPERATORS, ' '), inner.clone()).prop_map(|(a, op, b)| format!("({a}) {op} ({b})"));
        let interval =
            [inner.clone(), inner.clone(), inner.clone()].prop_map(|[x, a, b]| format!("({x}) = [{a}, {b})"));
        prop_oneof![4 => binary, 1 => interval, 1 => inner.prop_map(|x| format!("!({x})"))]
    })
}

fn controller() -> impl Strategy<Value = String> {
    let any = || expression(prop_oneof![words(NUMBERS, ' '), words(TRIGGERS, ';')]);
    (words(CONTROLLERS, '|'), any(), prop::collection::vec(any(), 14), 0..6).prop_map(
        |(template, trigger, values, mode)| {
            let template = template.replace(',', "\n").replace('~', ", ");
            let lines = values.iter().fold(template, |text, value| text.replacen('?', value, 1));
            let extra = ["ignorehitpause = 1", "persistent = 0", "persistent = 3", "", "", ""][mode as usize];
            format!("[State ]\ntrigger1 = {trigger}\n{extra}\ntype = {lines}\n")
        },
    )
}

fn states() -> impl Strategy<Value = String> {
    let body = || prop::collection::vec(controller(), 2..8).prop_map(|controllers| controllers.concat());
    let header = |number: i32| format!("[Statedef {number}]\nmovetype = A\nanim = 1\n");
    (body(), body()).prop_map(move |(first, second)| header(200) + &first + &header(201) + &second)
}

/// Bits, so that positions which are not numbers still compare.
fn digest(world: &World) -> Vec<[i64; 7]> {
    let of = |actor: &actionscope_mugen::sim::Actor| {
        let [x, y] = actor.position.map(|along| i64::from(along.to_bits()));
        let [state, time, life, var] =
            [actor.state.number, actor.state.time, actor.life, actor.variables.get(Bank::Var, 0).int()].map(i64::from);
        [actor.id.into(), state, time, life, var, x, y]
    };
    world.actors.iter().map(of).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    /// An observed run uses no gates, so this also shows that gates skip nothing that would have run.
    #[test]
    fn a_fork_and_an_observed_run_match_the_original(states in states()) {
        let mut world = after(3, start(&states.replace("random", "time"), &both(200, 201)));
        let (mut fork, mut observed) = (world.clone(), world.clone());
        for _ in 0..12 {
            world.step();
            fork.step();
            observed.step_observed(&mut Vec::new());
            prop_assert_eq!(digest(&fork), digest(&world));
            prop_assert_eq!(digest(&observed), digest(&world));
        }
    }

    #[test]
    fn any_states_run_without_a_panic_and_repeat_for_a_seed(states in states(), seed: u32) {
        let scenario = Scenario { seed, guard: Guard::Auto, ..both(200, 201) };
        prop_assert_eq!(digest(&after(30, start(&states, &scenario))), digest(&after(30, start(&states, &scenario))));
    }

    #[test]
    fn folding_constants_changes_no_value(text in expression(words(NUMBERS, ' '))) {
        // Assigning a number gives it back, and cannot be folded.
        let hide = |number: &str| format!("({}(9) := {number})", if number.contains('.') { "fvar" } else { "var" });
        let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
        let pieces: Vec<char> = text.chars().collect();
        let pieces = pieces.chunk_by(|a, b| is_digit(*a) == is_digit(*b)).map(String::from_iter);
        let hidden: String = pieces.map(|piece| if piece.starts_with(is_digit) { hide(&piece) } else { piece }).collect();
        let set = |index: i32, text: &str| format!("[State ]\ntype = VarSet\ntrigger1 = 1\nvar({index}) = {text}\n");
        let world = after(1, start(&format!("[Statedef 200]\n{}{}", set(0, &text), set(1, &hidden)), &Scenario::of_state(200)));
        prop_assert_eq!(var(&world, 0), var(&world, 1), "{}", hidden);
    }

    /// Frame data shares the ticks before contact between its three runs.
    #[test]
    fn sharing_ticks_gives_what_separate_runs_do(delay in 0..9, stun in 0..20, pause in 0..9, gap in 0..40, falls in 0..2) {
        let hit = format!("hitDef{{attr: S, NA; guardflag: M; damage: 9, 2; ground.hittime: {stun}; pausetime: {pause}, {pause}; fall: {falls}}}");
        let states = attack(200, 1, "velSet{x: 2}") + &format!("if time = {delay} || time = 12 {{ {hit} }}");
        let program = program_in(Dialect::Mugen, &states);
        let warmed_up = World::warmed_up([program, actionscope_mugen::sim::dummy()], None);
        let scenario = Scenario { gap: gap as f32, ..Scenario::of_state(200) };
        let alone = |guard| record(warmed_up.clone().arranged(&Scenario { guard, ..scenario.clone() }));
        let shared = Measurement::of(&warmed_up, &scenario);
        prop_assert_eq!(shared.hit, alone(Guard::None));
        prop_assert_eq!(shared.guard, Some(alone(Guard::Auto)).filter(|run| !run.contacts.is_empty() && run.is_guarded()));
    }
}
