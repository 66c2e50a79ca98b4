// How each of several classes looks. Shapes differ too, so colour is never the only cue.

/** Plotly's names, which `Pen.dot` takes too. The first two are those of no and yes. */
const SHAPES = ["square", "circle", "triangle-up", "diamond", "cross", "triangle-down"];
const GLYPHS = ["■", "●", "▲", "◆", "✚", "▼"];

/** So many classes can be told apart in a picture. Beyond that, the looks repeat. */
export const MAX_DRAWN_CLASSES = SHAPES.length;

/** A token's name, and also a CSS variable: `var(--class-2)`. @param {number} index */
export const classColor = (index) => `class-${index % MAX_DRAWN_CLASSES}`;

/** @param {number} index */
export const classShape = (index) => SHAPES[index % MAX_DRAWN_CLASSES];

/** The shape as a character, to stand beside a class's name. @param {number} index */
export const classGlyph = (index) => GLYPHS[index % MAX_DRAWN_CLASSES];
