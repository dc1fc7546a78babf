declare global {
  interface HTMLElementTagNameMap {
    /** Takes the attributes `src`, `subject`, `view`, `select`, `options` and `theme`, and reports its `state`. */
    "action-scope": HTMLElement;
  }
}

export {};
