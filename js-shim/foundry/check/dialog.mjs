// The probe of the Burn button in a system's roll dialog.
/** @import {Probes} from "../../widgets/check/probes.mjs" */
/** @import {TestTable} from "./test-table.mjs" */
import { MARK, eventually, stacksAt } from "../../widgets/index.mjs";
import { BURN_ROW } from "../burns/burn-buttons.mjs";

/** @type {Record<string, ((actor: any) => unknown) | undefined>} Each opens a dialog, and resolves when that closes. */
const OPEN = {
  dnd5e: (actor) => actor.rollAbilityCheck({ ability: "str" }, { configure: true }),
  pf2e: (actor) => actor.skills.athletics.roll({ skipDialog: false }),
  sf2e: (actor) => actor.skills.athletics.roll({ skipDialog: false }),
};

/** @type {Probes<TestTable>} */
export const DIALOG = {
  async dialog(table) {
    const open = OPEN[game.system.id];
    if (!open) return;
    if (game.system.id === "dnd5e" && parseFloat(game.system.version) < 4.1) return { saw: "old_system" };
    const actor = await table.actor();
    /** @type {RollDialogWindow | undefined} */
    let opened;
    const note = (/** @type {RollDialogWindow} */ dialog) => {
      const { config, context } = dialog;
      if ([config?.subject, context?.actor, context?.origin?.actor].some((each) => each?.id === MARK)) opened = dialog;
    };
    // These fire for every window, so the dialog is closed even if its own hook has another name by now.
    const hooks = /** @type {const} */ (["renderApplication", "renderApplicationV2"]);
    for (const hook of hooks) Hooks.on(hook, note);
    try {
      const buttons = () => [...document.querySelectorAll(`.${BURN_ROW}[data-burner="${MARK}"] button`)];
      const isVisible = eventually(() => buttons().some((button) => stacksAt(button).length));
      // A roll that throws has to end the probe, but one that waits in its dialog must not hold it up.
      await Promise.race([Promise.resolve(open(actor)).then(() => isVisible), isVisible]);
      return { saw: (await isVisible) ? "visible" : opened ? "missing" : "no_dialog" };
    } finally {
      for (const hook of hooks) Hooks.off(hook, note);
      await opened?.close();
    }
  },
};
