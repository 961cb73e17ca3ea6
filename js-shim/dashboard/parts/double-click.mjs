/**
 * Makes a double click one press, wherever its second click falls. It would otherwise press the same button again,
 * press one that the first click has put under the pointer, or close the dialog that the first has opened.
 */
export function ignoreSecondClicks() {
  addEventListener("click", skipRepeatedPress, { capture: true });
  addEventListener("mousedown", ({ detail }) => {
    document.querySelector("dialog")?.setAttribute("closedby", detail > 1 ? "closerequest" : "any");
  });
}

/** @param {MouseEvent} event */
function skipRepeatedPress(event) {
  // The widgets' buttons see to this themselves, since some, such as +, count every click.
  const pressed = event.target instanceof Element && event.target.closest("button:not(.mo-button)");
  if (!pressed || event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
