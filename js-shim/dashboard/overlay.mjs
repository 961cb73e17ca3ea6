// The party's meters alone, on a clear background, for a stream's browser source.
// Nobody is there to press anything, so its link keeps dialling, even after a refusal.
import { say } from "../link/catalogue.mjs";
import { drawParty, element, redraw } from "../widgets/index.mjs";
import { Connection } from "./connection.mjs";
import { route } from "./route.mjs";

const meters = /** @type {HTMLElement} */ (document.querySelector("main"));
const connection = new Connection(route().get("view") ?? "");

function draw() {
  const { status, welcome, party, viewer } = connection;
  meters.classList.toggle("away", status.state !== "connected");
  // A GM's token would put what the players may not see on the stream.
  if (status.state === "mispaired" || (welcome.role && connection.gm)) {
    return redraw(meters, element("p", "", say("An overlay needs a viewer link. Make one under Set-up.")));
  }
  const seats = party.seats.filter((seat) => !seat.absent).map((seat) => ({ ...seat, warning: "", notes: [], buttons: [] }));
  if (status.state === "refused" || !seats.length) return meters.replaceChildren();
  redraw(meters, drawParty({ game: party.game, seats }, viewer));
}

connection.onNotice = () => {};
connection.onChange = connection.onStatus = draw;
draw();
addEventListener("hashchange", () => location.reload());
