/** @import {Drawn} from "../parts/form.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { aside, element, fill, onSubmit, panel } from "../parts/dom.mjs";
import { drawInput, filled } from "../parts/form.mjs";
import { statusLine } from "../parts/toast.mjs";
import { go } from "../route.mjs";
import { backupsPanel } from "./backups.mjs";
import { deletedPanel } from "./campaigns.mjs";
import { importPreviewPanel } from "./import-preview.mjs";
import { rememberVtt } from "./vtt.mjs";

/** @param {Admin} admin */
export function newCampaignPage(admin) {
  const first = !admin.campaigns.length;
  const name = drawInput({ name: "name", label: "Campaign name", kind: "text", value: first && !admin.find("My campaign") ? "My campaign" : "" });
  const choices = admin.games.map(({ game, title }) => ({ value: game, label: title }));
  const game = drawInput({ name: "game", label: "Game", kind: "choice", choices });
  const [questions, { line, say }] = [element("div", "settings"), statusLine()];
  const asked = panel("Your table", aside("You are asked once. House rules can change any answer later."), questions);
  /** @type {Drawn[]} */
  let answers = [];

  function ask() {
    answers = admin.games[/** @type {HTMLSelectElement} */ (game.control).selectedIndex].questions.map(drawInput);
    fill(questions, ...answers.map(({ root }) => root));
    asked.hidden = !answers.length;
  }
  const importPreview = importPreviewPanel(admin.connection, {
    answers: () => filled(answers),
    game: game.read,
    found(played) {
      if (played === game.read()) return;
      Object.assign(game.control, { selectedIndex: admin.games.findIndex((each) => each.game === played) });
      ask();
    },
  });
  game.control.addEventListener("change", () => {
    ask();
    importPreview.compare();
  });
  questions.addEventListener("input", importPreview.compare);
  ask();

  const form = element(
    "form",
    "stack",
    element(
      "div",
      "",
      element("h1", "", first ? "Welcome to Momentum Bridge" : "New campaign"),
      aside("Good rolls raise momentum, bad ones lower it, and a high score can be burned for a sure success."),
    ),
    panel("", element("div", "inline halves", name.root, game.root)),
    asked,
    importPreview.root,
    line,
    element("div", "inline", element("button", "button primary large", "Create campaign")),
  );
  onSubmit(form, async () => {
    const [campaign, rules] = [name.read() ?? "", { game: game.read(), ...filled(answers) }];
    say("Creating…");
    const chat = { keep_rolls: importPreview.keep(), clear_exhaustion: importPreview.clear() };
    const made = await admin.change({ type: "make_campaign", name: campaign, rules, ...chat }, say);
    if (!made) return;
    if (importPreview.vtt()) rememberVtt(importPreview.vtt());
    go({ campaign, page: "set-up" });
  });
  // With no campaign there is no Set-up page, which has these otherwise.
  const waysBack = first ? [deletedPanel(admin), backupsPanel(admin)] : [];
  admin.onState = () => waysBack.forEach((each) => each.draw());
  admin.onState();
  return { root: element("div", "narrow stack", form, ...waysBack.map((each) => each.root)) };
}
