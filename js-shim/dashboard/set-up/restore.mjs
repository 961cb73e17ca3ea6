// The dialog that says what a backup or an export holds, and restores it.
/** @import {Notify} from "../../widgets/viewer.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { openDialog } from "../parts/dialog.mjs";
import { aside, button, element, form, submitButton } from "../parts/dom.mjs";
import { notify, statusLine } from "../parts/toast.mjs";
import { go, route } from "../route.mjs";

const WHAT_IS_KEPT =
  "Everything is backed up first, so you can come back. Other campaigns stay as they are, and revoked tokens " +
  "stay revoked. A paired VTT sends the later rolls that are still in its chat again.";

/**
 * @param {Admin} admin
 * @param {{file: string, dropped?: boolean}} source  a kept backup's name, or that of the file just uploaded
 * @param {string} title
 * @param {Notify} sayOnPage  for what comes before the dialog
 */
export async function offerRestore(admin, source, title, sayOnPage) {
  sayOnPage("Reading…");
  const found = await admin.request({ type: "compare_backup", ...source }, sayOnPage);
  if (!found) return;
  sayOnPage("");
  const { line, say } = statusLine();

  /** @param {{type: "go_back" | "bring_in", campaign?: string | null, name?: string}} request */
  async function restore(request) {
    say("Restoring…");
    const result = await admin.request({ ...source, ...request }, say);
    if (!result) return;
    dialog.close();
    const names = request.name === undefined ? result.campaigns : [request.name];
    notify(names.length ? `Restored ${names.map((name) => `“${name}”`).join(", ")}.` : "No campaign changed.");
    await admin.refresh();
    const open = names.filter((name) => admin.campaigns.includes(name));
    if (open.length === 1 || (open.length && !open.includes(route().get("campaign") ?? ""))) go({ campaign: open[0], page: "party" });
  }
  const goBack = (/** @type {string | null} */ campaign) => restore({ type: "go_back", campaign });

  /**
   * @param {string} suggestion
   * @param {string[]} campaigns  to choose from
   */
  function copyForm(suggestion, campaigns) {
    const ariaLabel = "Name of the new campaign";
    const name = element("input", { className: "grow", value: suggestion, required: true, ariaLabel });
    const options = campaigns.map((each) => new Option(each, each));
    const which = element("select", { ariaLabel: "Campaign to copy", hidden: options.length < 2 }, ...options);
    which.addEventListener("change", () => (name.value = `${which.value} (copy)`));
    const bringIn = () => restore({ type: "bring_in", name: name.value.trim(), campaign: which.value || undefined });
    return form("inline", bringIn, which, name, submitButton("Bring in"));
  }

  /** @param {Comparison[]} campaigns */
  function forBackup(campaigns) {
    if (!campaigns.length) return [element("p", "", "This backup holds no campaign.")];
    const differing = campaigns.filter(({ differs }) => differs);
    const items = campaigns.map(({ name, differs, summary }) => {
      const only = button("Only this one", () => goBack(name), { ariaLabel: `Go back for ${name} only` });
      const label = element("div", "", element("b", "", name), aside(summary));
      return element("li", "", label, differs && differing.length > 1 && only);
    });
    const isOpen = (/** @type {string} */ name) => Number(name === route().get("campaign"));
    const names = campaigns.map(({ name }) => name).sort((a, b) => isOpen(b) - isOpen(a));
    return [
      element("ul", "items", ...items),
      differing.length > 0 && aside(WHAT_IS_KEPT),
      differing.length > 0 && element("div", "", button("Go back to this backup", () => goBack(null), "primary")),
      element("h3", "", "Or bring in a copy, beside what you have"),
      copyForm(`${names[0]} (copy)`, names),
    ];
  }

  const body = found.campaigns
    ? forBackup(found.campaigns)
    : [aside("An export comes in as a new campaign, with this name."), copyForm(source.file.replace(/\.\w+$/, ""), [])];
  const dialog = openDialog(`Restore from ${title}`, ...body, line);
}
