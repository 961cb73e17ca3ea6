import { element } from "./dom.mjs";
import { isEdited } from "./typed.mjs";

/** The space under a row of buttons, where one of them opens a menu, a question or a preview. */
export class Tray {
  root = element("div", "mo-tray");
  /** @type {HTMLElement | undefined} The button that opened it. */
  opener;
  /** Rises each time it opens or closes, so that a late reply can tell whether it is still wanted. */
  version = 0;

  /**
   * @param {HTMLElement} opener
   * @param {...HTMLElement} content
   */
  open(opener, ...content) {
    this.close();
    this.belongTo(opener);
    this.show(...content);
  }

  /** @param {...Element} content */
  show(...content) {
    this.root.replaceChildren(...content);
    this.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} opener */
  belongTo(opener) {
    this.opener = opener;
    if (opener.ariaExpanded) opener.ariaExpanded = "true";
  }

  close() {
    if (this.root.matches(":focus-within")) this.opener?.focus({ preventScroll: true });
    if (this.opener?.ariaExpanded) this.opener.ariaExpanded = "false";
    this.opener = undefined;
    this.version += 1;
    this.root.replaceChildren();
  }

  /** Whether closing it would lose what someone is typing. */
  get inUse() {
    return [...this.root.querySelectorAll("input")].some((field) => field.matches(":focus") && isEdited(field));
  }
}
