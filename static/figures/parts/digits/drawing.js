// A drawing as a short text, for links: two letters a point, and a full stop between strokes.

import { text, where } from "../../../shared/state/schema.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** Places along each side of the pad. */
export const SIDE = LETTERS.length;
export const MAX_LENGTH = 2000;

export const drawingText = where(text(MAX_LENGTH), (drawing) =>
  /^(([\w-]{2})+(\.([\w-]{2})+)*)?$/.test(drawing),
);

/** @param {number[]} point */
export const lettersOf = ([x, y]) => LETTERS[x] + LETTERS[y];

/** @param {string} drawing @returns {number[][][]} [stroke][point][x or y] */
export const strokesOf = (drawing) =>
  (drawing.match(/[^.]+/g) ?? []).map((stroke) =>
    (stroke.match(/../g) ?? []).map((pair) => [...pair].map((one) => LETTERS.indexOf(one))),
  );

/** An SVG path that rounds off the corners between points. @param {string} drawing */
export const outlineOf = (drawing) =>
  strokesOf(drawing)
    .map((points) => {
      const curves = points.map(([x, y], at) => {
        const [nextX, nextY] = points[at + 1] ?? [x, y];
        return `Q${x},${y} ${(x + nextX) / 2},${(y + nextY) / 2}`;
      });
      return `M${points[0]}${curves.join("")}`;
    })
    .join("");

/** Each digit once, for those who do not draw. */
export const SAMPLES = [
  "jLdLYPVVUeTmUtXyc0h1mzpvsotgtXrQoMjL",
  "mLd1",
  "XUbOfLlLqOrToYkegkcqXvS1.S1r1",
  "XQcNgLlMpNrRqWnajdfe.felephqlprmwh0d1X0Sw",
  "mLTn.Tnsn.mLj1",
  "bLWe.Wedbicmgpnoukze1a0Vw.bLuL",
  "pLkOeSZZVgToUwY1c3i1mxpsomkighbjXmTs",
  "VLuL.uLa1",
  "rQoNjLeMYOYSbXeciikomulyg0b0WyVvZqdlhflZoUrQ",
  "rQoNkLfMZOXSWYZcdehdmarU.rLrVrepmmtixd0X1",
];
