//! The flags of `AssertSpecial`, which last for one tick.

use crate::compile::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(u64);

macro_rules! flags {
    ($($constant:ident $name:literal)+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position {
            $($constant),+
        }

        impl Flags {
            $(pub const $constant: Self = Self(1 << Position::$constant as u32);)+
        }

        const NAMES: &[(Name, Flags)] = &[$((Name::of($name), Flags::$constant)),+];
    };
}

// Flags that change only what is drawn or heard are left out.
flags! {
    INVISIBLE "invisible" NO_AIR_GUARD "noairguard" NO_AUTO_TURN "noautoturn" NO_CROUCH_GUARD "nocrouchguard"
    NO_JUGGLE_CHECK "nojugglecheck" NO_KO "noko" NO_STAND_GUARD "nostandguard" NO_WALK "nowalk"
    UNGUARDABLE "unguardable" ANIMATE_HIT_PAUSE "animatehitpause" ANIM_FREEZE "animfreeze" AUTO_GUARD "autoguard"
    NO_AIR_JUMP "noairjump" NO_BRAKE "nobrake" NO_CORNER_PUSH "nocornerpush" NO_CROUCH "nocrouch"
    NO_FACE_P2 "nofacep2" NO_FALL_COUNT "nofallcount" NO_FALL_DEFENCE_UP "nofalldefenceup"
    NO_FALL_HIT_FLAG "nofallhitflag" NO_FAST_RECOVER "nofastrecoverfromliedown" NO_GET_UP "nogetupfromliedown"
    NO_GUARD_DAMAGE "noguarddamage" NO_GUARD_KO "noguardko" NO_BUILT_IN_KEYS "nohardcodedkeys"
    NO_HIT_DAMAGE "nohitdamage" NO_INPUT "noinput" NO_INTRO_RESET "nointroreset" NO_JUMP "nojump"
    NO_KO_FALL "nokofall" NO_KO_VELOCITY "nokovelocity" NO_STAND "nostand" NO_TURN_TARGET "noturntarget"
    PROJECTILE_COLLISION "projtypecollision" RUN_FIRST "runfirst" RUN_LAST "runlast" SIZE_PUSH_ONLY "sizepushonly"
    NO_DESTROY_SELF "nodestroyself" INTRO "intro" GLOBAL_NO_KO "globalnoko" CAMERA_FREEZE "camerafreeze"
    TIMER_FREEZE "timerfreeze"
}

impl Flags {
    /// Those that belong to the whole fight and not to one actor.
    pub const GLOBAL: Self = Self::INTRO.with(Self::GLOBAL_NO_KO).with(Self::CAMERA_FREEZE).with(Self::TIMER_FREEZE);

    pub fn named(name: Name) -> Self {
        NAMES.iter().find(|(known, _)| *known == name).map_or_else(Self::default, |(_, flag)| *flag)
    }

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub const fn with(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub const fn without(self, fewer: Self) -> Self {
        Self(self.0 & !fewer.0)
    }

    pub const fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }
}
