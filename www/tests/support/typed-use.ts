// The lint compiles this, so the package's types must accept what the manual shows and refuse what is wrong.
import { ActionscopeError, open, type Row } from "../../package/types.js";
import "../../package/element.js";

declare const input: HTMLInputElement;

const scope = await open(input.files ?? { "hero.def": new Uint8Array() });
const moves = scope.query<Row[]>("moves", { state: [200, 210], subject: scope.subjects[0].id });

export const reason: string | undefined = moves[0].unsure?.damage;
export const headline: string = scope.query("sim", { state: 200, guard: true }).headline;
export const table: string = scope.export("moves", "wiki");
export const picture = new Blob([scope.export("sim", "gif", { state: 200, scale: 2 })]);
export const bundle: string = scope.bundle({ views: ["sim"], select: "all", options: { guard: true } });
export const line = (error: unknown) => error instanceof ActionscopeError && error.problem.location?.line;

// @ts-expect-error A picture is not text.
export const text: string = scope.export("sim", "png");
// @ts-expect-error There is no such format.
scope.export("moves", "xlsx");
