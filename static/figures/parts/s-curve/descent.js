// Gradient descent takes over the curve, one step to a frame.

import { wantsLessMotion } from "../../../shared/chart/theme.js";
import { onlyRefusal, post } from "../../../shared/net/api.js";
import { Announcer } from "../../../shared/state/announcer.js";
import { t } from "../../../shared/ui/i18n.js";
import { complain, confirmBriefly, dismiss } from "../../../shared/ui/notices.js";
import { MAX_PARAMETER, requestOf } from "./state.js";

const RUN = { learning_rate: 0.25, steps: 480 };
const STEPS_A_SECOND = 60;

/** The run ends about as it began, with many answers still all but certainly wrong.
 * @param {import("./state.js").Measured[]} curves @param {string} loss */
function isStalled(curves, loss) {
  const [first, last] = [curves[0], curves.at(-1)];
  if (!last || loss !== "mse") return false;
  const areManyWrong =
    last.losses.mse.filter((value) => value > 0.99).length >= last.outputs.length / 3;
  return areManyWrong && last.totals.mse > 0.99 * first.totals.mse;
}

export class Descent extends Announcer {
  /** Stands for the run that is playing. @type {object | null} */
  #run = null;
  /** The engine's reply for the step on show. @type {import("./state.js").Measured | null} */
  measured = null;

  /** @param {import("./state.js").Store} store */
  constructor(store) {
    super();
    this.store = store;
    store.onJump(() => this.pause());
    // Whatever the reader changes, the curve is theirs again.
    store.watch(["students", "threshold", "learner", "layers"], () => this.pause());
    store.watch(["curveWeight", "curveBias"], ({ curveWeight, curveBias }) => {
      if (curveWeight !== this.measured?.weight || curveBias !== this.measured.bias) this.pause();
    });
  }

  get isPlaying() {
    return this.#run !== null;
  }

  pause() {
    this.measured = null;
    if (!this.#run) return;
    this.#run = null;
    this.announce();
  }

  async play() {
    const { state } = this.store;
    const run = {};
    this.#run = run;
    this.announce();
    dismiss(this);
    const loss = /** @type {"mse"} */ (state.learner);
    const request = { ...requestOf(state), ...RUN, loss };
    const reply = await post("loss/curve/descent", request).catch((error) => {
      complain(this, onlyRefusal(error).message);
    });
    const curves = reply?.curves ?? [];
    if (isStalled(curves, loss))
      confirmBriefly(
        this,
        t("The curve is so sure of its mistakes that this loss gives it almost no push."),
      );
    const start = await new Promise(requestAnimationFrame);
    for (let step = 0; step < curves.length - 1; ) {
      const now = await new Promise(requestAnimationFrame);
      if (this.#run !== run) return;
      const due = Math.round((STEPS_A_SECOND * (now - start)) / 1000);
      step = wantsLessMotion() ? RUN.steps : Math.min(due, RUN.steps);
      const { weight, bias } = curves[step];
      if (Math.max(Math.abs(weight), Math.abs(bias)) > MAX_PARAMETER) break;
      this.measured = curves[step];
      this.store.set({ curveWeight: weight, curveBias: bias });
    }
    if (this.#run === run) this.pause();
  }
}
