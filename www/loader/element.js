// Defines <action-scope>. It shows its children until it is near the screen and its view is ready.
/* global host, startUi */

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(STYLES);

/** @type {Promise<UiGlue> | undefined} */
let widgetUi;

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && target instanceof ActionScope) target.dispatchEvent(new Event("action-scope-near"));
    }
  },
  { rootMargin: "300px" },
);

/**
 * Hosts have shortcuts of their own, such as a full stop for the next page, and cannot see our fields.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, select") && event.key.length === 1;
  if (event.defaultPrevented || (isTyping && !event.ctrlKey && !event.metaKey)) event.stopPropagation();
}

class ActionScope extends HTMLElement {
  static observedAttributes = ["src", "subject", "view", "select", "options", "theme"];

  #container = document.createElement("div");
  /** @type {MountedWidget | undefined} */
  #mounted;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styleSheet];
    shadow.append(document.createElement("slot"), this.#container);
    this.addEventListener("action-scope-near", () => this.#mount());
    this.#container.addEventListener("keydown", keepKey);
  }

  connectedCallback() {
    nearScreen.observe(this);
  }

  disconnectedCallback() {
    nearScreen.unobserve(this);
    this.#mounted?.free();
    this.#mounted = undefined;
  }

  attributeChangedCallback() {
    this.#mounted?.refresh();
  }

  async #mount() {
    nearScreen.unobserve(this);
    try {
      const ui = await (widgetUi ??= startUi("widget"));
      if (this.isConnected) this.#mounted ??= ui.mountWidget(host, this, this.#container);
    } catch (error) {
      this.setAttribute("state", "failed");
      console.error("<action-scope> could not start. A Content-Security-Policy must allow 'wasm-unsafe-eval'.", error);
    }
  }
}

if (!customElements.get("action-scope")) customElements.define("action-scope", ActionScope);
