// The run on screen as code: a training loop to read, or a request to this server.

import { centredNeuron } from "../../figures/parts/race/layer.js";
import { optimizerOf } from "../../figures/parts/race/state.js";
import { curlCommand, pythonRequest, requestText } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { classNames, isUpload } from "../../shared/state/dataset.js";
import { IS_SITE } from "../../shared/state/site.js";
import { byId, html, saveFile, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES } from "../../shared/ui/losses.js";
import { fixed, whole } from "../../shared/ui/numbers.js";
import { copy } from "../../shared/ui/sharing.js";
import { folded, splitComment, unfolded } from "./listing.js";

/** @typedef {import("../../figures/parts/race/race.js").Race} Race */
/** @typedef {import("../../shared/state/store.js").State} State */
/** @typedef {{text: string, notes: string[]}} Code */

/** @type {Record<string, string>} */
const FILES = { numpy: "train.py", torch: "train_torch.py", request: "ask.py", curl: "ask.sh" };
const MAX_WEIGHTS_QUOTED = 8;

/** @param {number} count */
const more = (count) =>
  t("… and {count} more lines, which Copy and Save include", { count: whole(count) });

/** @param {Race} race @param {State} state @returns {Code} */
function requestOf(race, { code, focus, step }) {
  const body = race.request(race.shown(focus).loss, step);
  const note = t("It asks this server for the whole run, at the rate that is showing.");
  if (code === "request") return { text: pythonRequest("train", body), notes: [note] };
  const shell = t("This is for macOS and Linux. On Windows, use the API from Python.");
  return { text: curlCommand("train", body), notes: [note, shell] };
}

/** @param {Race} race @param {State} state @returns {Promise<Code>} */
async function loopOf(race, state) {
  const track = race.shown(state.focus);
  const frames = track.upTo(race.frameStep(state.step));
  const last = frames[frames.length - 1];
  const { step } = last;
  const neuron = Math.min(state.neuron, race.neurons - 1);
  const { weights, bias } = centredNeuron(last, neuron);
  const text = await requestText("POST", "train/script", {
    ...race.request(track.loss, 0),
    rate_changes: optimizerOf(state).hasRate ? state.rateChanges : [],
    // A loop of no steps would show nothing.
    steps: step || undefined,
    library: state.code,
  });
  const quoted = weights.slice(0, MAX_WEIGHTS_QUOTED).map((weight) => fixed(weight, 4));
  const values = {
    name: classNames(race.sample.classes)[neuron],
    step: whole(step),
    weights: [...quoted, ...(weights.length > quoted.length ? ["…"] : [])].join(", "),
    bias: fixed(bias, 4),
  };
  const reached =
    race.neurons > 1
      ? t(
          "It stops at step {step} and takes off the mean of the classes, which changes no answer. That leaves {name} the weights {weights} and the bias {bias}.",
          values,
        )
      : t("It stops at step {step}, with the weights {weights} and the bias {bias}.", values);
  const notes = [
    step ? reached : t("It trains the whole run. Pause at a step, and it stops there instead."),
    frames.some(({ condition }) => condition === "overshooting") &&
      t("Steps that overshoot magnify rounding, so its weights may end up elsewhere."),
    isUpload(state) && t("It holds the rows of your file, so share it as you would the file."),
  ];
  return { text, notes: notes.filter((note) => note !== false) };
}

/** @param {Code | null} code @param {State} state */
function show(code, state) {
  const listing = byId("code-text");
  if (!code) return setText(byId("code-note"), t("Pause to get the code for that step."));
  setText(byId("code-note"), code.notes.join(" "));
  // Code that is selected and copied by hand must run too.
  listing.oncopy = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", unfolded(String(getSelection()), code.text, more));
    event.preventDefault();
  };
  const lines = folded(code.text, more).trimEnd().split("\n").map(splitComment);
  const isNew = listing.dataset.kind !== state.code;
  listing.dataset.kind = state.code;
  listing.replaceChildren(
    ...lines.flatMap(([text, note]) => [text, html("span", { class: "comment" }, note), "\n"]),
  );
  // The loop is at the end, and is what a reader came for.
  if (isNew) listing.scrollTop = listing.scrollHeight;
}

/** @param {import("../../figures/parts/race/player.js").Player} player @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startCode(player) {
  const { store } = player;
  /** @type {View<Code | null>} */
  const view = new View(store, {
    within: byId("detail-code"),
    async ask(state) {
      // The code holds all the rows, which is too much to fetch for every frame.
      if (state.detail !== "code" || player.isPlaying) return null;
      const race = await player.current();
      if (!race) return { text: "", notes: [] };
      if (["numpy", "torch"].includes(state.code)) return loopOf(race, state);
      // A link that was made on a server can still ask for this.
      if (IS_SITE)
        return { text: "", notes: [t("This site has no API. Choose NumPy or PyTorch.")] };
      return requestOf(race, state);
    },
    show,
    report(refusal) {
      setText(byId("code-problem"), refusal?.message ?? "");
      if (refusal) for (const id of ["code-text", "code-note"]) setText(byId(id), "");
    },
  });
  let was = { isPlaying: false, isRefused: false, race: player.race };
  player.onChange(() => {
    const now = {
      isPlaying: player.isPlaying,
      isRefused: Boolean(player.refusal),
      race: player.race,
    };
    const hasChanged =
      now.isPlaying !== was.isPlaying || now.isRefused !== was.isRefused || now.race !== was.race;
    was = now;
    if (hasChanged) view.refresh();
  });

  /** @param {string} id @param {(text: string) => void} use */
  function offer(id, use) {
    byId(id).addEventListener("click", async () => {
      player.pause();
      const code = await view.current();
      if (code?.text) use(code.text);
    });
  }
  offer("copy-code", (text) => copy(text, t("Code copied.")));
  offer("save-code", (text) => saveFile(FILES[store.state.code], new Blob([text])));

  let offered = "";
  function offerLosses() {
    const { losses } = player;
    if (String(losses) === offered) return;
    offered = String(losses);
    setOptions(
      byId("codeOf-select"),
      losses.map((loss) => [loss, LOSS_NAMES[loss]]),
    );
  }
  store.watch(null, offerLosses);
  player.onChange(offerLosses);
  return { codeOf: { get: () => player.focus, set: (focus) => store.set({ focus }) } };
}
