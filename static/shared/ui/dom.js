// Building and filling elements. Text only ever goes in as text, never as markup.

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** @template {Element} [Found=HTMLElement] @param {string} selector @param {ParentNode} [root] @returns {Found[]} */
export const all = (selector, root = document) =>
  /** @type {Found[]} */ ([...root.querySelectorAll(selector)]);

/** @typedef {Record<string, any>} Attributes `on…` keys are listeners; false and null are left out. */

/** @param {Element} node @param {Attributes} attributes @param {(Node | string)[]} children */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string)} children @returns {any} */
export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string)} children @returns {any} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string)} children @returns {any} */
export const mathml = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), attributes, children);

/** Skips a text that is unchanged, since writing it would make the browser lay out again. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Fill the `data-slot` elements that `values` names. @param {Record<string, string>} values @param {ParentNode} [root] */
export function fillSlots(values, root = document) {
  for (const slot of all("[data-slot]", root)) {
    const text = values[slot.dataset.slot ?? ""];
    if (text !== undefined) setText(slot, text);
  }
}

/** @param {HTMLSelectElement} select @param {[string | number, string][]} options value and label */
export function setOptions(select, options) {
  select.replaceChildren(...options.map(([value, label]) => new Option(label, String(value))));
}

/** Hand the user a file. @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call back with each file that is picked, even the same one again. @param {string} id @param {(file: File) => void} use */
export function onFile(id, use) {
  byId(id).addEventListener("change", (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    for (const file of files) use(file);
  });
}

/**
 * Take files that are dropped anywhere on the page.
 * @param {() => Element} target is marked while they are held over the page
 * @param {(files: File[], event: DragEvent) => void} use
 */
export function onDrop(target, use) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target().classList.toggle("ready", type === "dragover");
      const files = [...event.dataTransfer.files];
      if (type === "drop" && files.length) use(files, event);
    });
  }
}
