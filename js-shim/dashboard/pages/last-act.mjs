/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
import { button, element } from "../parts/dom.mjs";
import { notify } from "../parts/toast.mjs";

/**
 * A bar that says what the latest press through its `viewer` did, with an Undo. After an undo it shows the one before.
 * @param {Connection} connection
 */
export function lastAct(connection) {
  /** @type {{id: string, summary: string}[]} */
  const acts = [];
  const line = element("p", { role: "status" });
  const root = element("div", { className: "panel last-act", hidden: true }, line, button("Undo", undo));

  function draw() {
    line.textContent = acts.at(-1)?.summary ?? "";
    root.hidden = !acts.length;
  }

  async function undo() {
    const act = acts[acts.length - 1];
    const reply = await connection.send({ type: "press", command: { type: "undo", targets: [act.id] } }, notify);
    if (!reply) return;
    acts.splice(acts.indexOf(act), 1);
    if (reply.summary) notify(reply.summary);
    draw();
  }

  /** @type {Viewer} */
  const viewer = {
    ...connection.viewer,
    async ask(frame) {
      const reply = await connection.ask(frame);
      if (frame.preview || !reply.id || !reply.summary) return reply;
      acts.push({ id: reply.id, summary: reply.summary });
      draw();
      return { ...reply, summary: "" }; // or a toast would say it too
    },
  };
  return { root, viewer };
}
