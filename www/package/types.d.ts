/** Finds the subjects in files, folders and archives. Rejects with an `ActionscopeError` if there are none. */
export function open(files: Files, settings?: { module?: WebAssembly.Module }): Promise<Scope>;

/** A path alone names a file or folder on disk, and works in Node.js only. */
export type Files = string | File | Iterable<string | File | [path: string, Content]> | Record<string, Content>;
export type Content = Blob | ArrayBuffer | ArrayBufferView | string | RangeReader;

/** A file of which only the parts in use are read. */
export interface RangeReader {
  size: number;
  read(offset: number, length: number): Uint8Array;
}

/** Wherever `subject` is taken, it is an id or a name, and is needed only when there are several. */
export interface Scope {
  readonly subjects: Subject[];
  views(subject?: string): View[];
  /** The moves, actions or sheets. */
  outline(subject?: string): Outline;
  /** Those of the drop as a whole, then the subject's, the most severe first. */
  problems(subject?: string): Problem[];
  /** What `--format json` gives: rows for a plain table, or else a report. */
  query(view: "sim", options?: Options): Report;
  query<Result extends Row[] | Report = Row[] | Report>(view: string, options?: Options): Result;
  /** The formats that have something to show for this view. */
  formats(view: string, options?: Options): Format[];
  /** `options` holds the view's options and the format's settings together. */
  export(view: string, format: TextFormat, options?: Options): string;
  export(view: string, format: PictureFormat, options?: Options): Uint8Array<ArrayBuffer>;
  export(view: string, format: Format, options?: Options): string | Uint8Array<ArrayBuffer>;
  /** A character's wiki page with its images, as a zip. */
  wikiPage(settings?: Options): Uint8Array<ArrayBuffer>;
  /** The text of a bundle for `<action-scope>`. */
  bundle(plan?: BundlePlan): string;
  /** Frees its memory now, and not when it is collected. */
  close(): void;
}

export class ActionscopeError extends Error {
  /** Its `code` is `usage` when the call is wrong, and not the files. */
  readonly problem: Problem;
}

/** The names are those of the command line, as in `{ state: [200, 210], "vs-state": 0, guard: true }`. */
export interface Options {
  subject?: string;
  [name: string]: string | number | boolean | readonly (string | number)[] | null | undefined;
}

export interface BundlePlan {
  subject?: string;
  /** By default, the first. */
  views?: string[];
  /** Keys or groups from the outline, or `"all"`. By default, the first. */
  select?: string | number | (string | number)[];
  options?: Options;
}

export type TextFormat = "text" | "json" | "csv" | "markdown" | "wiki" | "template" | "mermaid" | "svg";
export type PictureFormat = "png" | "gif";
export type Format = TextFormat | PictureFormat;

export interface Subject {
  id: string;
  name: string;
  path: string;
  engine: "mugen" | "relink" | "fusion";
  engine_title: string;
}

export interface View {
  name: string;
  title: string;
  description: string;
  options: ViewOption[];
  /** It shows one item of the outline. */
  follows_selection: boolean;
  secondary: boolean;
  /** It may take seconds. */
  is_search?: boolean;
}

export interface ViewOption {
  name: string;
  label: string;
  help: string;
  kind: "text" | "flag" | "number" | { choice: Choice[] } | { subject: Choice[] };
  /** For display. */
  default: string;
  advanced?: boolean;
}

export interface Choice {
  value: string;
  label: string;
}

export interface Outline {
  title: string;
  /** The option that takes an item's key: `state`, `action` or `sheet`. */
  option: string;
  items: { key: string; label: string; badge: string; group: string }[];
}

export interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  location: Location | null;
  fix: string | null;
}

export interface Location {
  file: string;
  /** Counted from 1. */
  line?: number;
  /** The first byte and the one after the last. */
  bytes?: [number, number];
}

/** `null` means that it does not apply. */
export type Value = null | boolean | number | string | Value[];

/** By column name. `unsure` gives the reason for each value that is not certain. */
export type Row = Record<string, Value> & { unsure?: Record<string, string> };

export interface Report {
  headline: string;
  summary: Row;
  panels: Panel[];
  notes: Problem[];
}

/** It has one of these shapes. The last four are as in a bundle, and a stage has no images. */
export interface Panel {
  title: string;
  table?: Row[];
  listing?: Row[];
  timeline?: Record<string, unknown>;
  graph?: Record<string, unknown>;
  trace?: Record<string, unknown>;
  stage?: Record<string, unknown>;
}
