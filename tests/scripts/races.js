// Runs races as the Train page does, and reports what it would say, for test_verdicts.py.
// Each line that it writes is a request, and the next line that it reads is the reply.

import { createInterface } from "node:readline";

const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
async function ask(path, body) {
  console.log(JSON.stringify([path, body]));
  return JSON.parse((await replies.next()).value);
}

const [settings, experiments] = process.argv.slice(2);
globalThis.addEventListener = () => {};
globalThis.document = {
  documentElement: { dataset: {}, lang: "en" },
  getElementById: (id) => ({ textContent: id === "settings" ? settings : "{}" }),
};
const { enquiryOf } = await import("../../static/figures/parts/race/experiment.js");
const { centredNeuron } = await import("../../static/figures/parts/race/layer.js");
const { Race } = await import("../../static/figures/parts/race/race.js");
const { storyOf } = await import("../../static/figures/parts/race/story.js");
const { headline } = await import("../../static/pages/train/scoreboard.js");
const { PRESETS, TABLE } = await import("../../static/pages/train/state.js");
const { problemOf } = await import("../../static/shared/state/dataset.js");

const defaults = Object.fromEntries(Object.entries(TABLE).map(([key, [value]]) => [key, value]));
for (const { example, ...chosen } of JSON.parse(experiments)) {
  const state = { ...defaults, ...PRESETS.find(({ id }) => id === example)?.state, ...chosen };
  const sample = await ask("points", problemOf(state));
  const enquiry = enquiryOf(state, sample);
  const race = new Race(state, sample, enquiry && (await ask("train", enquiry)), null);
  for (const track of race.tracks) track.append(await ask("train", race.request(track.loss, 0)));
  const steps = [0, 0.02, 0.1, 0.3, 0.6, 1].map((share) => Math.ceil(share * race.lastStep));
  await ask("said", {
    words: steps.map((step) => [step, headline(race, step), storyOf(race, step)]),
    quoted: centredNeuron(race.tracks[0].at(race.lastStep), 0),
  });
}
process.exit();
