// What `cargo xtask assemble` puts around the loader, and what the Rust side exports.

type ModuleName = "page" | "widget" | "engine";

interface Host {
  scriptUrl: string;
  connect(): Promise<Worker | MessagePort>;
}

interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
}

interface EngineGlue extends Glue {
  initSync(options: { module: WebAssembly.Module }): WebAssembly.ModuleImports;
  serve(port: MessagePort | typeof globalThis): void;
  OpenedFiles: new (paths: unknown[], contents: unknown[]) => OpenedFiles;
}

/** See `crates/wasm/src/api.rs`. */
interface OpenedFiles {
  catalog(): any;
  views(subject: string): any;
  outline(subject: string): any;
  problems(subject: string): any;
  formats(subject: string, view: string, options: object): any;
  export(subject: string, view: string, format: string, options: object): any;
  wikiPage(subject: string, settings: object): Uint8Array<ArrayBuffer>;
  bundle(subject: string, plan: object): Uint8Array;
  free(): void;
}

interface MountedWidget {
  refresh(): void;
  free(): void;
}

interface UiGlue extends Glue {
  startPage(host: Host): void;
  mountWidget(host: Host, element: HTMLElement, container: HTMLElement): MountedWidget;
}

declare function uiGlue(): UiGlue;
declare function engineGlue(): EngineGlue;
/** The paths of the engines' core, and then of each part. */
declare const ENGINE_PARTS: string[];
declare const STYLES: string;
/** Set by the npm package, whose files a bundler may move. */
declare var actionscopeUrls: Partial<Record<ModuleName, URL>> | undefined;
/** In a worker. The engines call it. */
declare var loadPart: (part: number) => void;
declare var actionscopePacked: Partial<Record<ModuleName, string>> | undefined;
