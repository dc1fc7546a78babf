// The example fighter's files in memory, to be changed before they are dropped.
import { readFileSync, readdirSync } from "node:fs";
import { EXAMPLES } from "./examples.js";

export const FIGHTER = `${EXAMPLES}/mugen/maple`;

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

export const JAB = { State: "200", Damage: "25", Startup: "4", Total: "13" };
export const inFolder = (folder, files) => Object.fromEntries(files.map(({ name, buffer }) => [`${folder}/${name}`, buffer]));

/** `edits` maps a file's name to a function from its text to its new content, or to null to leave it out. */
export function fighterFiles(edits = {}) {
  const kept = readdirSync(FIGHTER).filter((name) => edits[name] !== null);
  return kept.map((name) => {
    const bytes = readFileSync(`${FIGHTER}/${name}`);
    return file(name, edits[name]?.(bytes.toString()) ?? bytes);
  });
}

/** The fighter with `count` more moves, numbered from 10000, each `ticks` long and dealing its number in damage. */
export function crowdedFighter(count, ticks = 13) {
  const numbers = Array.from({ length: count }, (_, index) => 10000 + index);
  const state = (number) => `
[Statedef ${number}]
movetype = A
anim = 200
ctrl = 0
[State hit]
type = HitDef
trigger1 = Time = 0
attr = S, NA
damage = ${number}
[State end]
type = ChangeState
trigger1 = Time = ${ticks}
value = 0
ctrl = 1
`;
  const entry = (number) => `\n[State -1]\ntype = ChangeState\ntrigger1 = command = "x" && var(50) = ${number}\nvalue = ${number}\n`;
  return fighterFiles({
    "specials.cns": (text) => text + numbers.map(state).join(""),
    "maple.cmd": (text) => text + numbers.map(entry).join(""),
  });
}
