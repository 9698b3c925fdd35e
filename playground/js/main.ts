// Starts the app.

import start from "wasm:dialogue-playground";

const loading = document.getElementById("loading");
try {
  await start();
  loading?.remove();
} catch (error) {
  loading?.replaceChildren(
    `The playground could not start (${error}). Reload the page to try again.`,
  );
}
