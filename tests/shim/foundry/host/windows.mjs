// The list of players, the combat tracker and actors' sheets, each drawn anew whenever it changes.
/* global game, Hooks */

const isModern = () => game.release.generation >= 13;
/** Before Foundry 13 a hook is given jQuery. */
const rendered = (html, modern = isModern()) => (modern ? html : { 0: html, length: 1 });
const text = (words) => new Option(words).innerHTML;

function drawPlayers() {
  const html = document.getElementById("players");
  const row = ({ id, name, character }) =>
    `<li class="player" data-user-id="${id}"><span class="player-name">${text(character ? `${name} [${character.name}]` : name)}</span></li>`;
  html.innerHTML = `<ol>${game.users.filter((user) => user.active).map(row).join("")}</ol>`;
  Hooks.callAll(isModern() ? "renderPlayers" : "renderPlayerList", {}, rendered(html), {});
}

function drawTracker() {
  const html = document.getElementById("combat");
  const row = ({ id, actor, initiative }) => `<li class="combatant" data-combatant-id="${id}">
    <div class="token-name"><strong class="name">${text(actor.name)}</strong></div><div class="token-initiative">${initiative}</div></li>`;
  html.innerHTML = `<ol>${game.combats.contents.at(-1)?.combatants.map(row).join("") ?? ""}</ol>`;
  Hooks.callAll("renderCombatTracker", {}, rendered(html), {});
}

/** The older kind of sheet keeps its frame, and gives the hook only its inside from the second time on. */
export function sheetOf(actor) {
  let frame;
  const sheet = {
    actor,
    async render() {
      const isFirst = !frame;
      frame ??= document.body.appendChild(document.createElement("section"));
      frame.className = isModern() ? "application sheet" : "app window-app sheet";
      if (isFirst) frame.innerHTML = `<header class="window-header"><h4 class="window-title">${text(actor.name)}</h4></header><form></form>`;
      if (isModern()) Hooks.callAll("renderActorSheetV2", sheet, frame, {});
      else Hooks.callAll("renderActorSheet", sheet, rendered(isFirst ? frame : frame.lastChild), {});
      return sheet;
    },
    async close() {
      frame?.remove();
      frame = undefined;
    },
  };
  return sheet;
}

export function openLists() {
  for (const hook of ["userConnected", "updateUser"]) Hooks.on(hook, drawPlayers);
  for (const verb of ["create", "update", "delete"]) Hooks.on(`${verb}Combat`, drawTracker);
  drawPlayers();
  drawTracker();
}
