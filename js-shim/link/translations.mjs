// Generated from the .po files by `make generated`.
/* eslint eqeqeq: off */

/** @typedef {Record<string, string[]>} Forms */
/** @type {Record<string, {name: string, plural: (n: number) => unknown, messages: Forms}>} */
export const TRANSLATIONS = {
  "es": {
    name: "Español",
    plural: (n) => (n != 1),
    messages: {
    },
  },
  "pt-BR": {
    name: "Português (Brasil)",
    plural: (n) => (n > 1),
    messages: {
    },
  },
  "fr": {
    name: "Français",
    plural: (n) => (n > 1),
    messages: {
    },
  },
  "de": {
    name: "Deutsch",
    plural: (n) => (n != 1),
    messages: {
    },
  },
  "ru": {
    name: "Русский",
    plural: (n) => (n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2),
    messages: {
    },
  },
};
