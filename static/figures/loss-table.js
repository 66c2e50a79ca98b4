// Many examples: how much each adds to the mean loss and to its gradient.

import { View } from "../shared/net/view.js";
import { fillSlots, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES } from "../shared/ui/losses.js";
import { percent, precise } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { hasCompared, lossesIn, OFFERED, showChosen } from "./parts/chosen-losses.js";
import { askRows, exampleRows, heading, table } from "./parts/example-rows.js";
import { sharesStory } from "./parts/loss-stories.js";
import { anyLogit } from "./parts/one-example.js";

export { controls } from "./parts/chosen-losses.js";
export { page, table } from "./parts/example-rows.js";
export const parts = ["rows"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const columns = [t("Loss"), t("Share"), t("Gradient"), t("Share")];
  const examples = exampleRows(store, "rows", {
    kind: "loss-table",
    corner: t("Row"),
    label: t("Logit z"),
    check: anyLogit,
    results: [
      "",
      ...OFFERED.flatMap((loss) => ["", loss, "", loss].map((hue) => `${hue} of-${loss}`)),
    ],
    headings: [
      heading("σ(z)"),
      ...OFFERED.flatMap((loss) => columns.map((text) => heading(text, `of-${loss}`))),
    ],
  });
  const groups = OFFERED.map((loss) =>
    html(
      "th",
      { scope: "colgroup", colspan: 4, class: `group ${loss} of-${loss}` },
      LOSS_NAMES[loss],
    ),
  );
  const means = OFFERED.flatMap((loss) =>
    [`${loss}.mean`, null, `${loss}.meanGradient`, null].map((slot) =>
      html("td", { "data-slot": slot, class: `of-${loss}` }),
    ),
  );
  const mean = html("th", { scope: "row", colspan: 4 }, t("Mean"));
  examples.grid.tHead?.prepend(html("tr", {}, html("td", { colspan: 4 }), ...groups, html("td")));
  examples.grid.append(html("tfoot", {}, html("tr", {}, mean, ...means, html("td"))));
  const story = html("p", { class: "story" });
  element.append(story, examples.element);
  showChosen(store, element, "rows");

  new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: askRows,
    show(reply) {
      /** @param {string} loss @param {number} row */
      function cellsOf(loss, row) {
        if (!(loss in reply)) return columns.map(() => "");
        const { values, shares, gradients, gradient_shares: pushes } = partOf(reply, loss);
        return [
          precise(values[row]),
          percent(shares[row]),
          precise(gradients[row]),
          percent(pushes[row]),
        ];
      }
      examples.rows.fill(
        (row) => [
          precise(reply.probabilities[row]),
          ...OFFERED.flatMap((loss) => cellsOf(loss, row)),
        ],
        reply.probabilities.length,
      );
      for (const loss of lossesIn(reply)) {
        const { mean, mean_gradient: gradient } = partOf(reply, loss);
        fillSlots(
          { [`${loss}.mean`]: precise(mean), [`${loss}.meanGradient`]: precise(gradient) },
          element,
        );
      }
      setText(story, hasCompared(reply) ? sharesStory(reply) : "");
    },
  });
}
