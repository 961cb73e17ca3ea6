/** @import {Page} from "./shell.mjs" */
import { language, say, speak } from "../link/catalogue.mjs";
import { Connection } from "./connection.mjs";
import { historyPage } from "./pages/history.mjs";
import { partyPage } from "./pages/party.mjs";
import { reviewPage } from "./pages/review.mjs";
import { rulesPage } from "./pages/rules.mjs";
import { ignoreSecondClicks } from "./parts/double-click.mjs";
import { openEntryInAddress } from "./parts/entry.mjs";
import { refresher } from "./parts/throttle.mjs";
import { notify } from "./parts/toast.mjs";
import { go, linkTo, route } from "./route.mjs";
import { Admin } from "./set-up/admin.mjs";
import { showBackupFailures } from "./set-up/backup-failure.mjs";
import { newCampaignPage } from "./set-up/new-campaign.mjs";
import { setUpPage } from "./set-up/page.mjs";
import * as shell from "./shell.mjs";
import { signIn, signInPage } from "./sign-in.mjs";

const LAST_CAMPAIGN_KEY = "momentum-campaign";

/** @type {Connection | undefined} The one that signed in. For the owner it opens Set-up, and no campaign. */
let signedIn;
/** @type {Admin | undefined} */
let admin;
/** @type {Connection | undefined} The one to the campaign on show. */
let current;
/** @type {Page | undefined} */
let page;
/** @type {WeakMap<Connection, Forms>} So that the pages still open while the service is away. */
const lastForms = new WeakMap();
/** @type {Connection | undefined} */
let refusedViewer;
let viewerToken = route().get("view");
let navigations = 0;
let drawnAddress = "";
const addressOfPage = () => linkTo({ page: route().get("page") }); // without its filters

const countReview = refresher(async () => {
  const asked = current;
  const review = asked?.gm && (await asked.query("review", { limit: 1, fold: true }));
  if (review && asked === current) shell.drawCount("review", review.total);
});

async function start() {
  signedIn?.close();
  refusedViewer?.close();
  current?.close();
  signedIn = admin = current = undefined;
  viewerToken = route().get("view");
  speak(viewerToken ? navigator.language : "en"); // until a campaign says which
  const result = await signIn((connection) => {
    signedIn = connection;
    connection.onStatus = () => shell.drawStatus(connection);
  });
  if (typeof result === "string") {
    // Its link keeps dialling, and works again if a deleted campaign is brought back.
    const refused = (refusedViewer = viewerToken ? /** @type {Connection | undefined} */ (signedIn) : undefined);
    if (refused) refused.onStatus = () => refused.status.state === "connected" && void start();
    signedIn = undefined;
    shell.drawSignedOut();
    return shell.show((page = signInPage(result)), say("Not signed in"));
  }
  if (result.welcome.role === "owner") admin = new Admin(result, campaignsChanged);
  watchStatus(result);
  await navigate();
}

/** @param {Connection} connection */
function watchStatus(connection) {
  connection.onStatus = () => {
    // Another tab may have been given a newer token.
    if (connection.status.state === "refused") void start();
    else if (connection === (current ?? signedIn)) shell.drawStatus(connection);
  };
}

/** Follows the open campaign to its new name, or leaves it if it was deleted. */
function campaignsChanged() {
  if (current?.campaign && !admin?.campaigns.includes(current.campaign)) void navigate();
  else shell.drawCampaign(current?.campaign, admin);
}

/** Shows the campaign and the page that the address names. */
async function navigate() {
  const mine = ++navigations;
  drawnAddress = "";
  if (admin && !admin.campaigns.includes(route().get("campaign") ?? "")) await admin.refresh();
  const campaign = admin ? pickCampaign(admin) : signedIn?.welcome.campaign;
  if (mine !== navigations || !signedIn) return;
  if (!admin) current = signedIn;
  else if (campaign !== current?.campaign) {
    current?.close();
    current = campaign ? new Connection(signedIn.token, campaign) : undefined;
  }
  if (current) watchStatus(current);
  await current?.ready;
  const forms = current?.gm ? ((await current.query("forms")) ?? lastForms.get(current)) : undefined;
  if (current && forms) lastForms.set(current, forms);
  if (mine !== navigations) return;
  shell.drawCampaign(campaign, admin);
  shell.drawStatus(current ?? signedIn);
  if (current?.gm && !forms) current.onChange = navigate; // once the service is back
  else if (current) showPage(current, admin, forms);
  else {
    shell.drawPages([], "");
    if (admin) shell.show((page = newCampaignPage(admin)), "New campaign");
  }
}

/** The campaign in the address, or else the last one that was opened, or else the first. */
function pickCampaign(/** @type {Admin} */ owner) {
  if (route().get("page") === "new") return undefined;
  const wanted = [route().get("campaign"), localStorage.getItem(LAST_CAMPAIGN_KEY), owner.campaigns[0]];
  const name = wanted.map((each) => owner.find(each)).find((each) => each && each.state !== "deleted")?.name;
  if (!name) return undefined;
  // The page looks much the same, so the next press would go to a campaign that nobody chose.
  if (wanted[0] && owner.find(wanted[0])?.name !== name) {
    const gone = owner.find(wanted[0]) ? `“${wanted[0]}” was deleted` : `There is no campaign “${wanted[0]}”`;
    notify(`${gone}, so this is “${name}”.`);
  }
  localStorage.setItem(LAST_CAMPAIGN_KEY, name);
  history.replaceState(null, "", linkTo({ campaign: name })); // or another tab's choice would move this one
  return name;
}

/**
 * @param {Connection} connection
 * @param {Admin} [owner]
 * @param {Forms} [forms]  the GM's alone
 */
function showPage(connection, owner, forms) {
  const pages = [
    { name: "party", title: say("Party"), draw: () => partyPage(connection, forms) },
    forms && { name: "review", title: "Review", draw: () => reviewPage(connection, forms) },
    { name: "history", title: say("History"), draw: () => historyPage(connection) },
    forms && { name: "rules", title: "House rules", draw: () => rulesPage(connection, forms) },
    owner && { name: "set-up", title: "Set-up", draw: () => setUpPage(owner, connection) },
  ].filter((each) => !!each);
  const chosen = pages.find(({ name }) => name === route().get("page")) ?? pages[0];
  shell.drawPages(pages, chosen.name);
  shell.show((page = chosen.draw()), `${chosen.title} · ${connection.welcome.campaign}`);
  drawnAddress = addressOfPage();
  openEntryInAddress(connection);
  const [name, drawnIn] = [connection.welcome.campaign, language()];
  connection.onChange = () => {
    if (!owner && (name !== connection.welcome.campaign || language() !== drawnIn)) return void navigate();
    // A campaign's first roll may say which game it plays.
    if (forms && forms.game !== connection.party.game) return void navigate();
    page?.refresh?.();
    document.querySelector("dialog")?.dispatchEvent(new Event("refresh"));
    countReview();
  };
  countReview();
}

addEventListener("hashchange", ({ newURL }) => {
  if (route().has("token") || route().get("view") !== viewerToken) return void start();
  if (!newURL || !current || addressOfPage() !== drawnAddress) return void navigate();
  page?.addressChanged?.();
  openEntryInAddress(current);
});
shell.onCampaignChosen((campaign) => go(campaign ? { campaign, page: null } : { page: "new" }));
ignoreSecondClicks();
showBackupFailures(() => (admin ? signedIn : undefined));
void start();
