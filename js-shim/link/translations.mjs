// Generated from the .po files by `make generated`.
/* eslint eqeqeq: off */

/** @typedef {{plural: (n: number) => unknown, messages: Record<string, string[]>}} Translation */
/** @type {Record<string, Translation>} */
export const TRANSLATIONS = {
  "es": {
    plural: (n) => (n != 1),
    messages: {
    },
  },
  "pt-BR": {
    plural: (n) => (n > 1),
    messages: {
    },
  },
  "fr": {
    plural: (n) => (n > 1),
    messages: {
    },
  },
  "de": {
    plural: (n) => (n != 1),
    messages: {
    },
  },
  "ru": {
    plural: (n) => (n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2),
    messages: {
    },
  },
};
