// Editing a point by its number.

import { labelOfTool } from "../../figures/parts/race/points.js";
import { coordinate } from "../../shared/state/dataset.js";
import { integer } from "../../shared/state/schema.js";
import { byId } from "../../shared/ui/dom.js";

/** The keyboard's way to edit points. @param {import("../../figures/parts/race/points.js").Points} points @returns {Record<string, import("../../shared/ui/controls.js").Binding>} */
export function startPointEditor(points) {
  const { store } = points;
  const chosen = () => points.all[points.selected] ?? [];
  byId("add-point").addEventListener("click", () =>
    points.add(labelOfTool(store.state.tool, points.classCount) ?? 1, 0, 0),
  );
  byId("relabel-point").addEventListener("click", () => points.relabel(points.selected));
  byId("delete-point").addEventListener("click", () => points.remove(points.selected));
  return {
    pointNumber: {
      get: () => points.selected + 1,
      set: (number) => store.set({ probe: number - 1 }),
      check: (number) => integer(1, points.all.length)(number),
    },
    pointX: {
      get: () => chosen()[2],
      set: (x) => points.move(points.selected, x, chosen()[3]),
      check: coordinate,
    },
    pointY: {
      get: () => chosen()[3],
      set: (y) => points.move(points.selected, chosen()[2], y),
      check: coordinate,
    },
  };
}
