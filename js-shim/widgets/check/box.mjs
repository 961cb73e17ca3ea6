// The button of "Check this game", its confirmation before it runs, and its results.
import { inEachLanguage, say } from "../../link/catalogue.mjs";
import { element, plainButton } from "../dom.mjs";

const SIGNS = { works: "✓", fails: "✗", untried: "–" };

export class CheckBox {
  root = element("div", "mo mo-check");
  #confirmation;
  #run;
  #isRunning = false;
  #isOffered = false;

  /**
   * @param {string} confirmation  says what the check will make; marked with `toSay`
   * @param {() => Promise<Reply>} run  resolves with the answer to the `check` query
   */
  constructor(confirmation, run) {
    this.#confirmation = confirmation;
    this.#run = run;
    inEachLanguage(() => this.#isRunning || (this.#isOffered ? this.offer() : this.#rest()));
  }

  /** Asks whether to run the check. */
  offer() {
    if (this.#isRunning) return;
    this.#isOffered = true;
    const start = plainButton(say("Run the check"), () => this.#start(), "mo-primary");
    const buttons = element("div", "mo-row", start, plainButton(say("Not now"), () => this.#rest()));
    this.#show(element("p", "mo-aside", say(this.#confirmation)), buttons);
  }

  #rest() {
    this.#isOffered = false;
    this.#show(plainButton(say("Check this game"), () => this.offer()));
  }

  async #start() {
    this.#isRunning = true;
    this.#show(element("p", { role: "status" }, say("Checking…")));
    const { result, code, message } = await this.#run().finally(() => {
      this.#isRunning = false;
      this.#rest();
    });
    const close = plainButton(say("Close"), () => this.#rest());
    if (!result) {
      // The box is hidden during an outage, so this is read once the light is green again.
      const why = code === "offline" ? say("The check could not be finished. Run it again while Momentum Bridge is connected.") : message;
      return this.#show(element("p", { role: "alert" }, why), close);
    }
    /** @type {Answers["check"]} */
    const { summary, lines, report } = result;
    const list = (/** @type {boolean} */ works) =>
      element("ul", "", ...lines.filter(({ state }) => (state === "works") === works).map(drawLine));
    this.#show(
      element("p", { className: "mo-check-summary", role: "status" }, summary),
      list(false),
      element("details", "", element("summary", "", say("What works")), list(true)),
      element("div", "mo-row", plainButton(say("Copy report"), () => this.#copy(report)), close),
    );
    this.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} report  A page on plain http has no clipboard, so there it is shown selected. */
  async #copy(report) {
    const isCopied = await navigator.clipboard?.writeText(report).then(() => true, () => false);
    const field = !isCopied && element("textarea", { value: report, readOnly: true, ariaLabel: say("Report") });
    const how = field ? say("Copy it with Ctrl+C. It holds no name, token or talk.") : say("Copied. It holds no name, token or talk.");
    const said = element("p", { className: "mo-aside", role: "status" }, how);
    const where = element("p", "mo-aside", say("To send it to us, paste it into an issue on the site where you got Momentum Bridge."));
    this.root.querySelector(".mo-copied")?.remove();
    this.root.append(element("div", "mo-copied", field, said, where));
    if (field) field.select();
    where.scrollIntoView({ block: "nearest" });
  }

  /** @param {...Element} parts */
  #show(...parts) {
    const hadFocus = this.root.contains(document.activeElement);
    this.root.replaceChildren(...parts);
    if (hadFocus) this.root.querySelector("button")?.focus();
  }
}

/** @param {Answers["check"]["lines"][number]} line */
function drawLine({ probe, state, title, text }) {
  const line = element("li", "", element("b", "", `${SIGNS[state]} ${title}`), element("p", "mo-aside", text));
  Object.assign(line.dataset, { probe, outcome: state });
  return line;
}
