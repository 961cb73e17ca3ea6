// Runs among Roll20's own scripts, to reach what only they can. It knows nothing of the service.
// It speaks in DOM events, because a stray `postMessage` upsets Roll20's handler.
(() => {
  const page = /** @type {any} */ (window);
  const INSTALLED = Symbol.for("momentum-bridge");
  if (page[INSTALLED]) return;
  page[INSTALLED] = true;

  /** @type {string[] | null} What the feed brought before the extension began to listen. */
  let early = [];
  let tapped = false;

  const textchat = () => page.currentPlayer?.d20?.textchat;
  const emit = (/** @type {string} */ name, /** @type {string} */ detail) =>
    document.dispatchEvent(new CustomEvent(`momentum-bridge:${name}`, { detail }));

  /** @param {any[]} args  of `incoming` */
  function copyToFeed([, message, ...flags]) {
    // Roll20 passes a roll a second time, with both flags set, and does not draw that copy.
    if (typeof message?.id !== "string" || (flags[0] === true && flags[1] === true)) return;
    const { chatstartingup: replaying, talktomyself } = textchat();
    // With /talktomyself on, nobody else gets what this user sends.
    const unseen = talktomyself && !replaying && message.playerid === page.currentPlayer.id;
    const copy = JSON.stringify({ message: unseen ? { ...message, whisper: "gm" } : message, replaying });
    if (early) early.push(copy);
    else emit("feed", copy);
  }

  function tap() {
    const chat = textchat();
    const incoming = chat?.incoming;
    if (typeof incoming !== "function") return void setTimeout(tap, performance.now() < 60_000 ? 25 : 1000);
    chat.incoming = function (/** @type {any[]} */ ...args) {
      try {
        copyToFeed(args);
      } catch (error) {
        console.warn("Momentum Bridge could not read a message.", error); // The chat itself must go on.
      }
      return incoming.apply(this, args);
    };
    tapped = true;
  }

  /** @param {string} line */
  function send(line) {
    const chat = textchat();
    if (chat?.talktomyself) return "talking_to_self";
    if (typeof chat?.doChatInput !== "function") return "unable";
    const speaker = chat.$speakingas?.[0] ?? document.getElementById("speakingas") ?? {};
    const { selectedIndex } = speaker;
    speaker.selectedIndex = 0; // The GM as themself.
    try {
      chat.doChatInput(line);
    } finally {
      speaker.selectedIndex = selectedIndex;
    }
    return "said";
  }

  /** @param {"characters" | "players"} name @returns {any[]} */
  const models = (name) => page.Campaign?.[name]?.models ?? [];
  /** @type {Record<string, () => unknown>} */
  const getters = {
    table: () => ({
      game: page.campaign_id ? String(page.campaign_id) : undefined,
      gm: !!page.is_gm,
      me: page.currentPlayer?.id ?? page.d20_player_id,
      feed: tapped,
      replaying: textchat()?.chatstartingup,
    }),
    characters: () => models("characters").map(({ attributes: { name, controlledby } }) => ({ name, controlledby })),
    portraits: () => models("characters").map(({ attributes: { name, avatar, controlledby } }) => ({ name, avatar, controlledby })),
    players: () => Object.fromEntries(models("players").map(({ id, attributes }) => [id, attributes.displayname])),
    early() {
      const copies = early ?? [];
      early = null;
      return copies;
    },
  };
  document.addEventListener("momentum-bridge:ask", (event) => {
    emit("answer", JSON.stringify(getters[/** @type {CustomEvent} */ (event).detail]()));
  });
  document.addEventListener("momentum-bridge:say", (event) => {
    emit("answer", JSON.stringify(send(/** @type {CustomEvent} */ (event).detail)));
  });
  tap();
})();
