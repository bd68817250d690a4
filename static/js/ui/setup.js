// Small helps in the forms for names and house rules.

import { inputs, on, typedIn } from "./dom.js";
import { keepDraft } from "./drafts.js";

on("input", "form:not(#round)", (form, { target: { name } }) => {
  // A custom number and the usual choices replace each other.
  for (const custom of inputs(form, `[name="${name}_other"]`)) custom.value = "";
  if (name.endsWith("_other")) {
    for (const usual of inputs(form, `[name="${name.slice(0, -6)}"]`)) usual.checked = false;
  }
  form.dataset.touched = "";
  if (form.id === "new") keepDraft("/new", typedIn(form));
});

on("click", "[data-name]", (button) => {
  const row = inputs(document, ".names input").find((input) => !input.value);
  if (!row) return;
  row.value = button.dataset.name;
  row.dispatchEvent(new Event("input", { bubbles: true }));
  button.disabled = true;
});

// On a phone's keyboard this key reads Next, so it must not start the game.
on("keydown", ".names input", (input, event) => {
  if (event.key !== "Enter" || !input.value || input.nextElementSibling.tagName !== "INPUT") return;
  event.preventDefault();
  input.nextElementSibling.focus();
});
