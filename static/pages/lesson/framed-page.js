// A whole page as a step's stage, in a frame that loads when it comes into view.

// The frame inherits this page's link to the engine, so that must exist first.
import "../../shared/net/engine-link.js";
import { fileOf, pageOf } from "../../shared/state/site.js";
import { toFragment } from "../../shared/state/store.js";
import { html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { toJson } from "../../shared/ui/numbers.js";
import { queryWith } from "../../shared/ui/presenting.js";
import { sightOf } from "../../shared/ui/sight.js";
import { hasReached } from "../lessons/judging.js";

/** @import { State } from "../../shared/state/store.js" */

const RETRY_MILLISECONDS = 2000;

/** @param {HTMLElement} box @param {import("./stage.js").Setting} setting @returns {import("./stage.js").Stage} */
export function framedPage(box, { page, example, state, hide, covered, control, goal }) {
  const query = queryWith({ embed: "1", hide: ["presets", "unfold", ...hide].join(), example });
  const src = new URL(fileOf(page ?? "") + query + toFragment(state), location.href);
  const back = html(
    "button",
    { type: "button", class: "primary return", hidden: true, onclick: open },
    t("← Back to this step's page"),
  );
  const cover = html(
    "div",
    { class: "cover", hidden: !covered },
    html("p", { class: "panel" }, t("Answer the question to see this.")),
  );
  box.append(back, cover);

  /** @type {HTMLIFrameElement | undefined} */
  let frame;
  /** The page's first state, once it is running in the frame. @type {State | undefined} */
  let began;
  /** @type {(() => void) | undefined} */
  let onGoal;
  let [isRunning, isGoalWanted, retrying] = [false, false, 0];

  /** @param {string} type @param {string} [detail] */
  function send(type, detail) {
    // The browser's own error page has no document that can be reached.
    frame?.contentDocument?.defaultView?.dispatchEvent(new CustomEvent(type, { detail }));
  }
  // A page that is running answers this at once, with its state.
  const point = () => send("point-at", onGoal ? control : "");

  function open() {
    clearTimeout(retrying);
    frame?.remove();
    [isRunning, back.hidden] = [false, true];
    const title = t("The page to try it on");
    frame = html("iframe", { src, title, inert: !cover.hidden, onload: connect });
    // By this mark, appearance.js knows to follow the lesson's theme.
    frame?.setAttribute("data-logitlab-step", "");
    box.append(/** @type {HTMLIFrameElement} */ (frame));
  }

  /** Each load brings a new window: the step's page, one that a link led to, or a failure. */
  function connect() {
    const loaded = frame?.contentDocument?.defaultView;
    isRunning = false;
    back.hidden = !loaded || pageOf(loaded.location.pathname) === page;
    if (!back.hidden) return;
    loaded?.addEventListener("state", (event) => {
      const now = /** @type {CustomEvent<State>} */ (event).detail;
      isRunning = true;
      began ??= now;
      if (goal && hasReached(goal, began, now)) onGoal?.();
    });
    point();
    if (!isRunning) retrying = setTimeout(open, RETRY_MILLISECONDS);
    else if (isGoalWanted) setGoal();
  }

  function setGoal() {
    isGoalWanted = !isRunning;
    if (isRunning) send("set-state", toJson(goal));
    else open();
  }

  addEventListener("appearance", () => send("apply-appearance"));
  sightOf(box, () => frame ?? open())();
  return {
    uncover() {
      cover.hidden = true;
      if (frame) frame.inert = false;
    },
    begin(reached) {
      onGoal = reached;
      point();
    },
    setGoal,
  };
}
