// The systems' roll dialogs, with the hooks and the markup that the module leans on.
/* global Hooks */

/** Resolves with whether the person chose to roll. `hooks` are the names of its class and of those that it extends. */
function open(fields, markup, hooks, wrap) {
  const html = Object.assign(document.createElement("dialog"), { className: "roll-dialog", open: true, innerHTML: markup });
  html.style.cssText = "position: fixed; top: 380px; z-index: 200; width: 300px";
  return new Promise((resolve) => {
    const dialog = {
      ...fields,
      close(rolls = false) {
        html.remove();
        for (const name of hooks) Hooks.callAll(`close${name}`, dialog);
        resolve(rolls);
      },
    };
    const render = () => hooks.forEach((name) => Hooks.callAll(`render${name}`, dialog, wrap(html)));
    html.addEventListener("change", render);
    html.addEventListener("submit", (event) => {
      event.preventDefault();
      dialog.close(true);
    });
    html.querySelector("button.roll")?.addEventListener("click", () => dialog.close(true));
    document.body.append(html);
    render();
  });
}

export const dnd5eDialog = (config) =>
  open(
    { config },
    '<form><input aria-label="Bonus"><nav class="dialog-buttons"><button type="submit">Normal</button></nav></form>',
    ["D20RollConfigurationDialog", "ApplicationV2"],
    (html) => html,
  );

export const pf2eDialog = (context) =>
  open(
    { context, title: "Check" },
    '<form><button type="button" class="roll">Roll</button></form>',
    ["CheckModifiersDialog", "Application"],
    (html) => [html],
  );
