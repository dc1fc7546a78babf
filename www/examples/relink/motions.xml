<!--
  Wren's motions. Each becomes a .mot file and one .bxm for each kind of track that it has.
  Times are frames. "to" is the frame after the last, and without it an entry lasts to the motion's end.
  flags="0:1 1:22" sets Flag0:1 and Flag1:22. Other attributes go into the track as they are.
-->
<Motions>
  <!-- The X combo -->
  <Motion id="3000" frames="64">
    <Event flags="0:5 0:22" at="0" />
    <Window flags="0:29" to="8" />
    <Window flags="0:2" />
    <Window flags="0:1" from="20" to="44" />
    <Window flags="1:17" from="24" to="30" />
    <Window flags="0:3 0:13 1:22" from="20" />
    <Window flags="0:0" from="46" />
    <Hitbox from="11" to="15" AttackRate="0.8" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="1" Reaction="0" ElementType="4"
      Shape="2" Offset="0 1 1.4" Size="1.2 2 1.4 0" HitStopSec="0.05" AtkFlag="0" />
    <Effect at="10" EffNo="101" />
  </Motion>
  <Motion id="3001" frames="72">
    <Event flags="0:5" at="0" />
    <Window flags="0:2" />
    <Window flags="0:4" to="18" />
    <Window flags="0:1" from="22" to="50" />
    <Window flags="1:18" from="28" to="34" />
    <Event flags="1:19" at="36" />
    <Window flags="0:3 0:13 1:22" from="22" />
    <Window flags="0:0" from="52" />
    <Hitbox from="12" to="16" AttackRate="0.9" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="1" Reaction="0" />
  </Motion>
  <Motion id="3002" frames="90">
    <Event flags="0:5" at="0" />
    <Event flags="0:5" at="22" />
    <Window flags="0:2" />
    <Window flags="0:6" from="34" />
    <Window flags="1:18" from="40" to="45" />
    <Event flags="1:19" at="46" />
    <Event flags="1:30" at="62" />
    <Window flags="0:0 0:13" from="62" />
    <Hitbox from="14" to="18" AttackRate="0.7" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="1" Reaction="0" />
    <Hitbox from="26" to="30" AttackRate="0.7" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="1" Reaction="0" />
  </Motion>
  <Motion id="3003" frames="84">
    <Speed to="30" Speed="1.5" />
    <Event flags="0:5" at="0" />
    <Window flags="0:27" to="30" />
    <Window flags="0:2" />
    <Window flags="0:6" from="33" to="60" />
    <Window flags="0:0 0:13" from="60" />
    <Hitbox from="18" to="24" AttackRate="2.1" BreakRate="2" SpArtsRate="1.5" AtkCategoryFlag="257" Reaction="0" />
  </Motion>
  <Motion id="3010" frames="14"><Window flags="0:27" /></Motion>
  <Motion id="3011" frames="18">
    <Event flags="0:5" at="0" />
    <Window flags="0:27 0:29" />
    <Hitbox from="6" to="12" AttackRate="0.55" BreakRate="0.5" SpArtsRate="0.5" AtkCategoryFlag="1" Reaction="14" />
  </Motion>
  <Motion id="3012" frames="44">
    <Event flags="0:5" at="0" />
    <Window flags="0:0 0:2 0:13" from="26" />
    <Hitbox from="8" to="12" AttackRate="1.1" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="33" Reaction="1" />
  </Motion>

  <!-- Its Y branches -->
  <Motion id="3020" frames="70">
    <Event flags="0:5" at="0" />
    <Window flags="0:17" from="16" to="52" />
    <Window flags="0:24" from="30" to="56" />
    <Window flags="1:17" from="34" to="48" />
    <Event flags="0:16" at="52" />
    <Hitbox from="15" to="22" AttackRate="1.4" BreakRate="2" SpArtsRate="1" AtkCategoryFlag="1" Reaction="3" />
  </Motion>
  <Motion id="3021" frames="80">
    <Window flags="0:2" />
    <Window flags="0:0 0:13" from="56" />
  </Motion>
  <Motion model="wp9990" id="3000" frames="60">
    <Event flags="0:5" at="0" />
    <Event flags="0:5" at="34" />
    <Hitbox from="18" to="30" AttackRate="1.2" BreakRate="1" AtkCategoryFlag="9" />
    <Hitbox from="38" to="50" AttackRate="1.2" BreakRate="1" AtkCategoryFlag="9" />
  </Motion>
  <Motion id="3030" frames="110">
    <Speed from="20" to="30" Speed="0.5" />
    <Event flags="0:5" at="0" />
    <Window flags="0:27" to="40" />
    <Window flags="0:1 0:2 0:13" from="62" />
    <Window flags="0:0" from="78" />
    <Hitbox from="32" to="37" AttackRate="3" BreakRate="3" SpArtsRate="2" AtkCategoryFlag="33" Reaction="2" Offset="0 1 1.5" />
    <Hitbox from="32" to="37" AttackRate="3" BreakRate="3" SpArtsRate="2" AtkCategoryFlag="33" Reaction="2" Offset="0 1 4" />
  </Motion>
  <Motion id="3031" frames="104">
    <Event flags="0:5" at="0" />
    <Event flags="0:5" at="28" />
    <Window flags="0:11" to="40" />
    <Window flags="0:1 0:2 0:13" from="56" />
    <Window flags="0:0" from="72" />
    <Hitbox from="20" to="24" AttackRate="1.8" BreakRate="2" SpArtsRate="2" AtkCategoryFlag="289" Reaction="0" />
    <Hitbox from="32" to="37" AttackRate="3.4" BreakRate="4" SpArtsRate="2" AtkCategoryFlag="289" Reaction="2" />
  </Motion>

  <!-- The Y charge -->
  <Motion id="3100" frames="12"><Window flags="0:2 0:29" /></Motion>
  <Motion id="3101" frames="30"><Window flags="0:2 0:29" /></Motion>
  <Motion id="3102" frames="20"><Window flags="0:2 0:27 0:29" /></Motion>
  <Motion id="3103" frames="8">
    <Window flags="0:2 0:27" />
    <Effect at="0" EffNo="210" />
  </Motion>
  <Motion id="3110" frames="60">
    <Event flags="0:5" at="0" />
    <Window flags="0:24" from="24" to="44" />
    <Window flags="0:0 0:2 0:13" from="40" />
    <Hitbox from="13" to="17" AttackRate="1.1" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="1" Reaction="0" />
  </Motion>
  <Motion id="3111" frames="86">
    <Event flags="0:5" at="0" />
    <Window flags="0:27" to="34" />
    <Event flags="0:19" at="32" />
    <Window flags="0:0 0:2 0:13" from="64" />
    <Hitbox from="14" to="24" AttackRate="2.6" BreakRate="4" SpArtsRate="2" AtkCategoryFlag="2" Reaction="0" />
  </Motion>
  <Motion id="3111" variant="1">
    <Event flags="0:5" at="0" />
    <Window flags="0:11" to="34" />
    <Event flags="0:19" at="28" />
    <Window flags="0:0 0:2 0:13" from="56" />
    <Hitbox from="10" to="24" AttackRate="3.5" BreakRate="5" SpArtsRate="2" AtkCategoryFlag="2" Reaction="0" />
  </Motion>
  <Motion id="3112" frames="76">
    <Event flags="0:5" at="0" />
    <Window flags="0:1 0:2 0:13" from="42" />
    <Hitbox from="16" to="20" AttackRate="2.4" BreakRate="3" SpArtsRate="2" AtkCategoryFlag="34" Reaction="2" />
  </Motion>

  <!-- In the air -->
  <Motion id="3200" frames="48">
    <Event flags="0:5" at="0" />
    <Window flags="0:17" to="36" />
    <Window flags="0:6" from="18" to="40" />
    <Hitbox from="9" to="13" AttackRate="0.75" BreakRate="1" SpArtsRate="1" AtkCategoryFlag="1" Reaction="0" />
  </Motion>
  <Motion id="3210" frames="14"><Window flags="0:17" /></Motion>
  <Motion id="3211" frames="10"><Event flags="0:16" at="0" /></Motion>
  <Motion id="3212" frames="56">
    <Event flags="0:5" at="0" />
    <Window flags="0:0 0:2 0:13" from="34" />
    <Hitbox from="1" to="6" AttackRate="1.9" BreakRate="3" SpArtsRate="1" AtkCategoryFlag="33" Reaction="1" />
  </Motion>

  <!-- Skills -->
  <Motion id="3400" frames="12"><Window flags="0:2 0:29" /></Motion>
  <Motion id="3401" frames="24">
    <Speed Speed="2" />
    <Window flags="0:11" />
  </Motion>
  <Motion id="3402" frames="70">
    <Event flags="0:5" at="0" />
    <Window flags="0:6" from="4" to="44" />
    <Event flags="1:7" at="14" />
    <Window flags="0:0 0:2 0:13" from="36" />
    <Hitbox from="8" to="13" AttackRate="2.8" BreakRate="2" SpArtsRate="2" AtkCategoryFlag="65536" Reaction="0" />
  </Motion>
  <Motion id="3403" frames="66">
    <Event flags="0:5" at="0" />
    <Window flags="0:0 0:2 0:13" from="40" />
    <Hitbox from="14" to="18" AttackRate="2.2" BreakRate="2" SpArtsRate="2" AtkCategoryFlag="65536" Reaction="1" />
  </Motion>
  <Motion id="3410" frames="80">
    <Event flags="1:2 1:7" at="28" />
    <Window flags="0:0 0:2 0:13" from="48" />
    <Effect at="26" EffNo="640" />
  </Motion>
  <Motion id="3420" frames="74">
    <Event flags="1:4 1:7" at="24" />
    <Window flags="0:0 0:2 0:13" from="44" />
  </Motion>
  <Motion id="3430" frames="88">
    <Event flags="0:5" at="0" />
    <Event flags="1:7" at="18" />
    <Window flags="0:0 0:2 0:13" from="54" />
    <Hitbox from="24" to="30" AttackRate="3.2" BreakRate="2" SpArtsRate="2" AtkCategoryFlag="65536" Reaction="0" AtkFlag="536870912">
      <Ailment00 category="2027311463" type="1887908229" sec="8" rate="1" />
    </Hitbox>
  </Motion>
  <Motion id="3440" frames="8"><Event flags="1:7" at="2" /></Motion>
  <Motion id="3441" frames="30"><Window flags="1:23" /></Motion>
  <Motion id="3442" frames="36"><Window flags="0:0 0:2" from="20" /></Motion>
  <Motion id="3443" frames="92">
    <Speed to="12" Speed="0.6" />
    <Event flags="0:5" at="0" />
    <Window flags="0:11" to="50" />
    <Window flags="0:0 0:2 0:13" from="58" />
    <Hitbox from="22" to="28" AttackRate="7.5" BreakRate="8" SpArtsRate="4" AtkCategoryFlag="65536" Reaction="2" AtkFlag="262144" />
  </Motion>
</Motions>
