/** @import {Forms} from "./parts/form.mjs" */
/** @import {Page} from "./shell.mjs" */
import { Connection } from "./connection.mjs";
import { historyPage } from "./pages/history.mjs";
import { reviewPage } from "./pages/review.mjs";
import { partyPage } from "./pages/party.mjs";
import { rulesPage } from "./pages/rules.mjs";
import { openEntryInAddress } from "./parts/entry.mjs";
import { refresher } from "./parts/throttle.mjs";
import { notify } from "./parts/toast.mjs";
import { go, linkTo, route } from "./route.mjs";
import { Admin } from "./set-up/admin.mjs";
import { newCampaignPage } from "./set-up/new-campaign.mjs";
import { setUpPage } from "./set-up/page.mjs";
import * as shell from "./shell.mjs";
import { signIn, signInPage } from "./sign-in.mjs";

const LAST = "momentum-campaign";

/** @type {Connection | undefined} The one that signed in. */
let first;
/** @type {Admin | undefined} */
let admin;
/** @type {Connection | undefined} */
let table;
/** @type {Page | undefined} */
let page;
/** @type {WeakMap<Connection, Forms>} */
const known = new WeakMap();
let viewing = route().get("view");
let turn = 0;
let drawnAt = ""; // the address of the page on show, without its filters
const place = () => linkTo({ page: route().get("page") });

const countReview = refresher(async () => {
  const asked = table;
  const open = asked?.gm && (await asked.query("review", { limit: 1 }));
  if (open && asked === table) shell.drawCount("review", open.total);
});

async function start() {
  first?.close();
  table?.close();
  first = admin = table = undefined;
  viewing = route().get("view");
  const signedIn = await signIn((connection) => {
    first = connection;
    connection.onStatus = () => shell.drawStatus(connection);
  });
  if (typeof signedIn === "string") {
    first = undefined;
    shell.drawSignedOut();
    return shell.show((page = signInPage(signedIn)), "Not signed in");
  }
  if (signedIn.welcome.role === "owner") admin = new Admin(signedIn, campaignsChanged);
  watch(signedIn);
  await arrive();
}

/** @param {Connection} connection */
function watch(connection) {
  connection.onStatus = () => {
    // Another tab may have been given a newer token.
    if (connection.status.state === "refused") void start();
    else if (connection === (table ?? first)) shell.drawStatus(connection);
  };
}

/** Follows the open campaign to its new name, or leaves it if it was deleted. */
function campaignsChanged() {
  if (table?.campaign && !admin?.campaigns.includes(table.campaign)) void arrive();
  else shell.drawCampaign(table?.campaign, admin);
}

/** Shows what the address names. */
async function arrive() {
  const mine = ++turn;
  drawnAt = "";
  if (admin && !admin.campaigns.includes(route().get("campaign") ?? "")) await admin.refresh();
  const campaign = admin ? pickCampaign(admin) : first?.welcome.campaign;
  if (mine !== turn || !first) return;
  if (!admin) table = first;
  else if (campaign !== table?.campaign) {
    table?.close();
    table = campaign ? new Connection(first.token, campaign) : undefined;
  }
  if (table) watch(table);
  await table?.ready;
  // While the service is away, the pages still open with what is known.
  const forms = table?.gm ? ((await table.query("forms")) ?? known.get(table)) : undefined;
  if (table && forms) known.set(table, forms);
  if (mine !== turn) return;
  shell.drawCampaign(campaign, admin);
  shell.drawStatus(table ?? first);
  if (table && table.gm && !forms)
    table.onChange = arrive; // once the service is back
  else open(forms);
}

/** @param {Admin} owner */
function pickCampaign(owner) {
  if (route().get("page") === "new") return undefined;
  const wanted = [route().get("campaign"), localStorage.getItem(LAST), owner.campaigns[0]];
  const name = wanted.map((each) => owner.find(each)).find((each) => each && each.state !== "deleted")?.name;
  if (!name) return undefined;
  // The page looks much the same, so the next press would go to a campaign that nobody chose.
  if (wanted[0] && owner.find(wanted[0])?.name !== name) {
    const gone = owner.find(wanted[0]) ? `“${wanted[0]}” was deleted` : `There is no campaign “${wanted[0]}”`;
    notify(`${gone}, so this is “${name}”.`, "info");
  }
  localStorage.setItem(LAST, name);
  history.replaceState(null, "", linkTo({ campaign: name })); // or another tab's choice would move this one
  return name;
}

/** @param {Forms} [forms]  the GM's alone */
function open(forms) {
  const [at, owner] = [table, admin];
  if (!at) {
    shell.drawPages([], "");
    return owner && shell.show((page = newCampaignPage(owner)), "New campaign");
  }
  const pages = [
    { name: "party", title: "Party", draw: () => partyPage(at, forms) },
    forms && { name: "review", title: "Review", draw: () => reviewPage(at) },
    { name: "history", title: "History", draw: () => historyPage(at) },
    forms && { name: "rules", title: "House rules", draw: () => rulesPage(at, forms) },
    owner && { name: "set-up", title: "Set-up", draw: () => setUpPage(owner, at) },
  ].filter((each) => !!each);
  const chosen = pages.find(({ name }) => name === route().get("page")) ?? pages[0];
  shell.drawPages(pages, chosen.name);
  shell.show((page = chosen.draw()), `${chosen.title} · ${at.welcome.campaign}`);
  drawnAt = place();
  openEntryInAddress(at);
  at.onChange = () => {
    // A campaign's first roll may say which game it plays.
    if (forms && forms.game !== at.party.game) return void arrive();
    page?.refresh?.();
    document.querySelector("dialog")?.dispatchEvent(new Event("refresh"));
    if (forms?.dcs) countReview();
  };
  if (forms?.dcs) countReview();
}

addEventListener("hashchange", ({ newURL }) => {
  if (route().has("token") || route().get("view") !== viewing) return void start();
  if (!newURL || !table || place() !== drawnAt) return void arrive();
  page?.moved?.();
  openEntryInAddress(table);
});
shell.onCampaignChosen((campaign) => go(campaign ? { campaign, page: null } : { page: "new" }));
void start();
