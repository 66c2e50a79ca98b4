// The replies that a site's page opens with. The engine gave them when the site was built.

import { byId } from "../ui/dom.js";

/** @typedef {{method: string, path: string, headers: Record<string, string>, body: unknown}} Call */
/** @typedef {import("./engine-link.js").Outcome} Outcome */

/** All that a reply can depend on. @param {Call} call */
const keyOf = ({ method, path, headers, body }) => JSON.stringify([method, path, headers, body]);

/** @returns {Promise<Map<string, Outcome>>} */
async function load() {
  /** @type {{calls: Call[], outcome: Outcome}[]} */
  const shipped = await (await fetch(byId("replies").href)).json();
  return new Map(
    shipped.flatMap(({ calls, outcome }) => calls.map((call) => [keyOf(call), outcome])),
  );
}

// Without them, the engine answers.
const replies = load().catch(() => null);

/** @param {Call} call @returns {Promise<Outcome | undefined>} */
export const shippedReply = async (call) => (await replies)?.get(keyOf(call));
