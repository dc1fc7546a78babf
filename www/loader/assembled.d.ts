// What `cargo xtask assemble` puts around the loader, and what the Rust side exports.

type ModuleName = "page" | "widget" | "engine";

interface Host {
  scriptUrl: string;
  connect(): Promise<Worker | MessagePort>;
}

interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

interface EngineGlue extends Glue {
  serve(port: MessagePort): void;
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
declare const STYLES: string;
declare var actionscopePacked: Partial<Record<ModuleName, string>> | undefined;
