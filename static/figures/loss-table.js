// Many examples: how much each adds to the mean loss and to its gradient.

import { View } from "../shared/net/view.js";
import { fillSlots, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../shared/ui/losses.js";
import { percent, precise } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { askRows, exampleRows, heading, table } from "./parts/example-rows.js";
import { sharesStory } from "./parts/loss-stories.js";
import { anyLogit } from "./parts/one-example.js";

export { page, table } from "./parts/example-rows.js";
export const controls = {};
export const parts = ["rows"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const columns = [t("Loss"), t("Share"), t("Gradient"), t("Share")];
  const examples = exampleRows(store, "rows", {
    kind: "loss-table",
    corner: t("Row"),
    label: t("Logit z"),
    check: anyLogit,
    results: ["", ...COMPARED_LOSSES.flatMap((loss) => ["", loss, "", loss])],
    headings: ["σ(z)", ...COMPARED_LOSSES.flatMap(() => columns)].map((text) => heading(text)),
  });
  const groups = COMPARED_LOSSES.map((loss) =>
    html("th", { scope: "colgroup", colspan: 4, class: `group ${loss}` }, LOSS_NAMES[loss]),
  );
  const means = COMPARED_LOSSES.flatMap((loss) =>
    [`${loss}.mean`, null, `${loss}.meanGradient`, null].map((slot) =>
      html("td", { "data-slot": slot }),
    ),
  );
  const mean = html("th", { scope: "row", colspan: 4 }, t("Mean"));
  examples.grid.tHead?.prepend(html("tr", {}, html("td", { colspan: 4 }), ...groups, html("td")));
  examples.grid.append(html("tfoot", {}, html("tr", {}, mean, ...means, html("td"))));
  const story = html("p", { class: "story" });
  element.append(story, examples.element);

  new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: askRows,
    show(reply) {
      const losses = COMPARED_LOSSES.map((loss) => partOf(reply, loss));
      examples.rows.fill(
        (row) => [
          precise(reply.probabilities[row]),
          ...losses.flatMap((loss) => [
            precise(loss.values[row]),
            percent(loss.shares[row]),
            precise(loss.gradients[row]),
            percent(loss.gradient_shares[row]),
          ]),
        ],
        reply.probabilities.length,
      );
      for (const loss of COMPARED_LOSSES) {
        const { mean, mean_gradient: gradient } = partOf(reply, loss);
        fillSlots(
          { [`${loss}.mean`]: precise(mean), [`${loss}.meanGradient`]: precise(gradient) },
          element,
        );
      }
      setText(story, sharesStory(reply));
    },
  });
}
