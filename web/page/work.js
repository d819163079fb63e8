// The one piece of work that a tab waits for: its progress, cancelling it, and its failure.
import { html, setAttributes, setText } from "page/dom.js";
import { say } from "page/words.js";
import { button, english, link, status } from "app/parts.js";
import { post } from "app/server.js";
import { update } from "app/state.js";

const RETRY_MILLISECONDS = 1000;

let work = null;
let isWanted = false;

function begin(task) {
  work?.stop.abort();
  work = {
    task,
    stop: new AbortController(),
    error: null,
    bar: html("progress"),
    caption: html("h2"),
  };
  run(work);
}

function report(current, { stage, fraction }) {
  current.stage = stage;
  setText(current.caption, say(stage ? `stage-${stage}` : current.task.title));
  setAttributes(current.bar, {
    value: fraction || null,
    "aria-label": current.caption.textContent,
  });
}

async function run(current) {
  const { path, body, done, failed } = current.task;
  const { result, error } = await post(path, body, current.stop.signal, (news) =>
    report(current, news),
  );
  if (current !== work) return;
  if (error?.kind === "busy") {
    report(current, { stage: "busy" });
    setTimeout(() => run(current), RETRY_MILLISECONDS);
  } else if (result) {
    done(result);
  } else if (!failed?.(error)) {
    current.error = error;
    update();
  }
}

export function describe({ kind, text, line }) {
  if (kind !== "input") return [say(`error-${kind}`)];
  return [
    html("b", {}, say("error-input", line)),
    " ",
    english(text[0].toUpperCase() + text.slice(1)),
  ];
}

function failure({ task, error }) {
  const retry = () => {
    work = null;
    update();
  };
  const again = () => button("retry", { icon: "restart", primary: true }, retry);
  const isFinal = ["input", "unreadable", "too-large", "gone"].includes(error.kind);
  const ways = [task.back && link("back", task.back, { icon: "back" }), !isFinal && again()];
  return [
    status(error.kind === "cancelled" ? "hint" : "bad", ...describe(error)),
    html("div", { class: "row" }, ...ways.filter(Boolean)),
  ];
}

/**
 * What to show until `body`, posted to `path`, has a result for `done`. The work starts when this
 * is first drawn. `failed` may take care of an error, and `back` is the way out after one.
 */
export function waitFor(task) {
  isWanted = true;
  if (work?.task.path !== task.path || work.task.body !== task.body) begin(task);
  if (work.error) return html("div", { class: "waiting" }, ...failure(work));
  report(work, { stage: work.stage, fraction: work.bar.value });
  const cancel = button("cancel", { icon: "close" }, () => work.stop.abort());
  return html("div", { class: "waiting running" }, work.caption, work.bar, cancel);
}

/** Work that the new drawing does not wait for is ended. */
export function whileDrawing(draw) {
  isWanted = false;
  draw();
  if (isWanted) return;
  work?.stop.abort();
  work = null;
}
