// The list of lessons.

import { integer, oneOf } from "../../shared/state/schema.js";
import { all, byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { startPage } from "../../shared/ui/page.js";
import { addressOf } from "../../shared/ui/sharing.js";
import { acceptClassFiles } from "./class-files.js";
import { course } from "./course.js";
import { offerHandingIn } from "./handing-in.js";
import { forgetProgress, isBegun, lastRead, resultsOf, scoreOf } from "./progress.js";

// Lessons once opened on this page, and links to them are still about.
const store = startPage(
  { lesson: ["", oneOf("", ...course.map(({ id }) => id))], step: [0, integer(0, 99)] },
  [],
);
store.watch(["lesson", "step"], ({ lesson: id, step }) => {
  const lesson = course.find((one) => one.id === id);
  if (!lesson) return;
  const at = lesson.steps.findIndex(({ edition }) => edition === lesson.earlier[step - 1]);
  location.replace(addressOf(lesson.path, at < 0 ? {} : { question: at + 1 }));
});

function showProgress() {
  for (const card of all("[data-lesson]")) {
    const lesson = course.find(({ id }) => id === card.dataset.lesson);
    if (!lesson) continue;
    const isDone = lesson.steps.length > 0 && !resultsOf(lesson).includes(null);
    card.classList.toggle("done", isDone);
    setText(all(".progress", card)[0], isBegun(lesson) ? ` · ${scoreOf(lesson)}` : "");
  }
  const place = lastRead();
  const last = course.find(({ id }) => id === place.lesson);
  byId("resume").hidden = !last;
  byId("forget").hidden = !last && !course.some(isBegun);
  if (!last) return;
  const [link] = all("a", byId("resume"));
  link.setAttribute("href", addressOf(last.path, { step: place.step }));
  setText(link, t("Go on with “{title}” →", { title: last.title }));
}

showProgress();
// Going back brings the page as it was left.
addEventListener("pageshow", showProgress);
offerHandingIn();
acceptClassFiles();
byId("forget").addEventListener("click", () => {
  if (confirm(t("Forget your progress in all lessons?"))) forgetProgress();
  showProgress();
});
