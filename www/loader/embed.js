// The iframe form: the hash gives the element its attributes, and its other names are the view's options.

function showHash() {
  const element = document.querySelector("action-scope");
  const pairs = new URLSearchParams(location.hash.slice(1));
  document.documentElement.style.colorScheme = pairs.get("theme") ?? "";
  for (const name of ["src", "subject", "view", "select", "theme"]) {
    element?.setAttribute(name, pairs.get(name) ?? "");
    pairs.delete(name);
  }
  element?.setAttribute("options", String(pairs));
}

showHash();
addEventListener("hashchange", showHash);
