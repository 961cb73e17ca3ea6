/** @typedef {Partial<Record<"left" | "top" | "right" | "bottom", number>>} Place  Pixels from the window's edges. */

/**
 * Lets a floating panel be dragged by its handle. Its place goes in the CSS variables `--mo-left`, `--mo-top`,
 * `--mo-right` and `--mo-bottom`. The panel's style uses two of them, and keeps it inside the window.
 * @param {HTMLElement} panel
 * @param {HTMLElement} handle
 * @param {Place} saved
 * @param {(place: Place) => void} save  called when a drag ends
 */
export function makeDraggable(panel, handle, saved, save) {
  let place = saved;
  function draw() {
    for (const edge of /** @type {const} */ (["left", "top", "right", "bottom"])) {
      if (place[edge] !== undefined) panel.style.setProperty(`--mo-${edge}`, `${place[edge]}px`);
    }
  }
  draw();
  handle.addEventListener("pointerdown", (down) => {
    if (down.target instanceof HTMLButtonElement) return;
    const { left, top, right, bottom } = panel.getBoundingClientRect();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (move) => {
      const [x, y] = [move.clientX - down.clientX, move.clientY - down.clientY];
      place = { left: left + x, top: top + y, right: innerWidth - right - x, bottom: innerHeight - bottom - y };
      draw();
    };
  });
  handle.addEventListener("lostpointercapture", () => {
    handle.onpointermove = null;
    if (place !== saved) save(place);
  });
}
