// What differs on a site, where each page is a file for each language and no server answers.

const root = globalThis.document?.documentElement;

export const IS_SITE = root?.dataset.site !== undefined;

/** The relative address of a page. @param {string} path as on the server, where Train's is empty */
export const fileOf = (path) => `./${IS_SITE ? (path || "index") + root.dataset.ending : path}`;

/** The path of the page at an address of any server or site. @param {string} address */
export const pageOf = (address) =>
  address
    .split(/[?#]/)[0]
    .split("/")
    .slice(-1)[0]
    .replace(/\..*/, "")
    .replace(/^index$/, "");
