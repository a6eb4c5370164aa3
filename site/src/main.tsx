// Starts the site. Practice and the rules need no chain, so they show before the game has started.

import "./styles.css";
import { effect } from "@preact/signals";
import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { LocationProvider } from "preact-iso/router";
import { App } from "./app/App";
import { startGame } from "./app/startup";
import { alertTitle } from "./matches/alerts";
import { queries } from "./server";
import { keepFocusNearby, pageTitle } from "./ui";

document.getElementById("early")?.remove();
void startGame();
keepFocusNearby();
effect(() => {
  const alert = alertTitle.value && `● ${alertTitle.value}`;
  document.title = [alert, pageTitle.value, "Chimera"].filter(Boolean).join(" · ");
});
render(
  <QueryClientProvider client={queries}>
    <LocationProvider>
      <App />
    </LocationProvider>
  </QueryClientProvider>,
  document.getElementById("app")!,
);
