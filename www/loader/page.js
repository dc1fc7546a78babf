// Starts the page.
/* global host, startUi */

const starting = document.getElementById("starting");
startUi("page").then(
  (ui) => {
    starting?.remove();
    ui.startPage(host);
  },
  (error) => starting?.replaceChildren(`Actionscope could not start. It needs a browser with WebAssembly. (${error})`),
);
