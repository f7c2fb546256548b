// Light or dark: the system's choice, until the user makes another.

import { loadItem, saveItem } from "./storage.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function startTheme() {
  const apply = () => {
    root.dataset.theme = loadItem(["theme"]) ?? (prefersDark.matches ? "dark" : "light");
  };
  prefersDark.addEventListener("change", apply);
  apply();
}

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  saveItem(["theme"], root.dataset.theme);
}
