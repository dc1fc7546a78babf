//! The names that the engine accepts, whether or not the simulator models them.

/// Names in lower case, separated by spaces.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    pub fn all(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }

    pub fn has(self, name: &str) -> bool {
        self.all().any(|word| word.eq_ignore_ascii_case(name))
    }
}

/// Redirections are left out, as the parser knows those.
pub const TRIGGERS: Words = Words(
    "abs acos ailevel ailevelf airjumpcount alive alpha analog angle anim animelem animelemno animelemtime \
     animelemvar animexist animlength animplayerno animtime asin atan atan2 attack attackmul authorname backedge \
     backedgebodydist backedgedist bgmvar botboundbodydist botbounddist bottomedge camerapos camerazoom canrecover \
     ceil clamp clsnoverlap clsnvar combocount command cond consecutivewins const const1080p const240p const480p \
     const720p cos ctrl debugmode decisiveround defence defencemul deg displayname dizzy dizzypoints dizzypointsmax \
     drawgame drawpal e envshakevar exp explodvar facing fightscreenstate fightscreenvar fighttime firstattack \
     float floor frontedge frontedgebodydist frontedgedist fvar gameheight gamemode gameoption gametime gamevar \
     gamewidth gethitvar groundangle groundlevel guardbreak guardcount guardpoints guardpointsmax helperindexexist \
     helpername helpervar hitbyattr hitcount hitdefattr hitdefvar hitfall hitover hitoverridden hitpausetime \
     hitshakeover hitvel id ifelse ikemenversion incustomanim incustomstate index inguarddist inputtime introstate \
     isasserted ishelper ishometeam ishost jugglepoints lastplayerid layerno leftedge lerp life lifemax ln \
     localcoord log lose loseko losetime map matchno matchover max memberno min motifstate motifvar movecontact \
     movecountered moveguarded movehit movehitvar movereversed movetype mugenversion name numenemy numexplod \
     numhelper numpartner numplayer numproj numprojid numstagebg numtarget numtext offset outrostate p1name \
     p2bodydist p2dist p2life p2movetype p2name p2stateno p2statetype p3name p4name p5name p6name p7name p8name \
     palfxvar palno parentdist parentexist pausetime physics pi playeridexist playerindexexist playerno \
     playernoexist pos power powermax prevanim prevmovetype prevstateno prevstatetype projcanceltime \
     projclsnoverlap projcontacttime projguardedtime projhittime projvar rad random randomrange receiveddamage \
     receivedhits redlife reversaldefattr rightedge rootdist round roundno roundsexisted roundstate roundswon \
     roundtime runorder scale score scoretotal screenheight screenpos screenwidth selfanimexist selfcommand \
     selfstatenoexist shader sign sin soundvar spriteplayerno spritevar sprpriority stagebackedge stagebackedgedist \
     stagebgvar stageconst stagefrontedge stagefrontedgedist stagetime stagevar standby stateno statetime statetype \
     sysfvar sysvar tan teamleader teammode teamside teamsize tickspersecond time timeelapsed timeremaining \
     timetotal topboundbodydist topbounddist topedge uniqhitcount var vel win winclutch winhyper winko winperfect \
     winspecial wintime xangle xshear yangle zoomvar",
);

/// Those that M.U.G.E.N lacks. Its own are in the schemas.
pub const IKEMEN_CONTROLLERS: Words = Words(
    "assertanalogvector assertcommand assertinput camera changemovelist depth dialogue dizzypointsadd \
     dizzypointsset dizzyset gethitvarset groundleveloffset guardbreakset guardpointsadd guardpointsset height \
     lifebaraction loadfile loadstate mapadd mapreset mapset matchrestart modifybgctrl modifybgctrl3d modifybgm \
     modifyhitdef modifyplayer modifyprojectile modifyreflection modifyreversaldef modifyshadow modifysnd \
     modifystagebg modifystagevar modifytext overrideclsn parentmapadd parentmapset playbgm printtoconsole \
     redlifeadd redlifeset remapsprite removetext rootmapadd rootmapset rootvaradd rootvarset roundtimeadd \
     roundtimeset savefile savestate scoreadd shaderset shiftinput storyboard tagin tagout targetadd \
     targetdizzypointsadd targetguardpointsadd targetredlifeadd targetscoreadd teammapadd teammapset text \
     transformclsn transformsprite",
);

/// The flags of AssertSpecial.
pub const SPECIAL_FLAGS: Words = Words(
    "animatehitpause animfreeze autoguard camerafreeze drawunder globalnoko globalnoshadow intro invisible \
     noaibuttonjam noaicheat noailevel noairguard noairjump noautoturn nobardisplay nobg nobrake nocombodisplay \
     nocornerpush nocrouch nocrouchguard nodestroyself nodizzypointsdamage nofacedisplay nofacep2 nofallcount \
     nofalldefenceup nofallhitflag nofastrecoverfromliedown nofg nogetupfromliedown noguardbardisplay noguarddamage \
     noguardko noguardpointsdamage nohardcodedkeys nohitdamage noinput nointroreset nojugglecheck nojump noko \
     nokofall nokoslow nokosnd nokovelocity nolifebaraction nolifebardisplay nomakedust nomusic nonamedisplay \
     nopowerbardisplay noredlifedamage noscore noshadow nostand nostandguard nostunbardisplay notimedisplay \
     noturntarget nowalk nowinicondisplay postroundinput projtypecollision roundfreeze roundnotover roundnotskip \
     runfirst runlast sizepushonly skipfightdisplay skipkodisplay skiprounddisplay skipwindisplay timerfreeze \
     unguardable",
);
