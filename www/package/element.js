// Defines <action-scope>. A module has no `document.currentScript`, and a bundler finds files only by these expressions.
import "./widget.js";

globalThis.actionscopeUrls = {
  widget: new URL("./widget.wasm", import.meta.url),
  engine: new URL("./engine.wasm", import.meta.url),
};
