// One logit's place on the sigmoid, with the tangent there.

import { chartBox } from "../shared/chart/chart.js";
import { html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { drawAlongLogit, table } from "./parts/logit-axis.js";
import { curveStory } from "./parts/sigmoid-stories.js";

export { controls, page } from "./parts/logit-axis.js";
export { table };
export const parts = ["curve"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const story = html("p", { class: "story" });
  const box = chartBox("curve", t("The sigmoid and its tangent"), 18);
  element.append(story, box);
  drawAlongLogit(element, box, store, {
    values: "probabilities",
    yaxis: { title: t("Probability σ(z)"), range: [-0.06, 1.06] },
    show: (point) => setText(story, curveStory(point)),
    mark(pen, x, { p, slope }) {
      pen.line([pen.frame.xRange[0], x, x], [p, p, -1], { color: "edge", width: 1, dash: "dot" });
      pen.line([x - 2.5, x + 2.5], [p - 2.5 * slope, p + 2.5 * slope], {
        color: "yes",
        width: 1.75,
      });
      pen.handle(x, p, "yes");
    },
  });
}
