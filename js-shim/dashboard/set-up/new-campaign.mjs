/** @import {Admin} from "./admin.mjs" */
import { nearestLanguage } from "../../link/catalogue.mjs";
import { aside, element, form, inline, panel, submitButton } from "../parts/dom.mjs";
import { Fields, drawInput } from "../parts/form.mjs";
import { statusLine } from "../parts/toast.mjs";
import { go } from "../route.mjs";
import { backupsPanel } from "./backups.mjs";
import { deletedPanel } from "./campaigns.mjs";
import { importPreviewPanel } from "./import-preview.mjs";
import { rememberVtt } from "./vtt.mjs";

/** @param {Admin} admin */
export function newCampaignPage(admin) {
  admin.clearWatchers();
  const first = !admin.campaigns.length;
  const suggestion = first && !admin.find("My campaign") ? "My campaign" : "";
  const name = drawInput({ name: "name", label: "Campaign name", kind: "text", value: suggestion });
  const choices = admin.games.map(({ game, title }) => ({ value: game, label: title }));
  const game = drawInput({ name: "game", label: "Game", kind: "choice", choices });
  const [answers, { line, say }] = [new Fields("settings"), statusLine()];
  const once = aside("You are asked once. House rules can change any answer later.");
  const firstRules = panel("Your table", once, answers.root);

  function drawFirstRules(/** @type {Record<string, unknown>} */ given = {}) {
    const language = answers.values().language ?? nearestLanguage(navigator.language);
    answers.show(admin.games.find((each) => each.game === game.read())?.questions ?? [], { language, ...given });
  }
  const importPreview = importPreviewPanel(admin, {
    answers: () => answers.values(),
    answer(given) {
      drawFirstRules({ ...answers.values(), ...given });
      answers.drawn.find(({ input }) => input.name in given)?.control.focus({ preventScroll: true });
      importPreview.compare();
    },
    game: game.read,
    setGame(played) {
      if (played === game.read()) return;
      Object.assign(game.control, { selectedIndex: admin.games.findIndex((each) => each.game === played) });
      drawFirstRules();
    },
  });
  game.control.addEventListener("change", () => {
    drawFirstRules();
    importPreview.compare();
  });
  answers.root.addEventListener("input", importPreview.compare);
  drawFirstRules();

  async function create() {
    const [campaign, rules] = [name.read() ?? "", { game: game.read(), ...answers.values() }];
    say("Creating…");
    if (!(await admin.change({ type: "make_campaign", name: campaign, rules, ...importPreview.choices() }, say))) return;
    if (importPreview.vtt()) rememberVtt(importPreview.vtt());
    go({ campaign, page: "set-up" });
  }
  const lead = aside("Good rolls raise momentum, bad ones lower it, and a high score can be burned for a sure success.");
  const creation = form(
    "stack",
    create,
    element("div", "", element("h1", "", first ? "Welcome to Momentum Bridge" : "New campaign"), lead),
    panel("", element("div", "inline halves", name.root, game.root)),
    firstRules,
    importPreview.root,
    line,
    inline(submitButton("Create campaign", "primary large")),
  );
  // With no campaign there is no Set-up page, which has these two panels otherwise.
  return { root: element("div", "narrow stack", creation, first && deletedPanel(admin), first && backupsPanel(admin)) };
}
