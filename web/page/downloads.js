// @ts-check
// Downloading a sheet. A plain link would show neither that it takes a while, nor that it failed.
import { byId, html } from "page/dom.js";
import { say } from "page/words.js";
import { bullets, button, english, link, openSheet, status } from "app/parts.js";
import { documentAddress, fetchDocument } from "app/server.js";
import { describe } from "app/work.js";

/**
 * Closing the dialog cancels the server's work.
 * @param {string} title
 * @param {string} name
 * @param {string} address
 */
async function download(title, name, address) {
  const closed = new AbortController();
  openSheet(title, html("p", { role: "status" }, say("makingSheet")), html("progress"));
  byId("sheet")?.addEventListener("close", () => closed.abort(), { once: true });

  const { file, warnings, error } = await fetchDocument(address, closed.signal);
  if (closed.signal.aborted) return;
  if (!file) {
    const retry = button("retry", { icon: "restart" }, () => download(title, name, address));
    openSheet(title, status("bad", ...describe(error)), retry);
    return;
  }
  const save = link("downloadAgain", URL.createObjectURL(file), { icon: "save", download: name });
  const ready = warnings.length
    ? status("warn", say("sheetReady", name), bullets(warnings.map(english)))
    : status("good", say("sheetReady", name));
  openSheet(title, ready, save);
  save.click();
}

/**
 * @param {string} word
 * @param {string} name One of the documents in documents.py.
 * @param {string} text The puzzle file.
 * @param {Record<string, string>} [options] Further fields of DocumentRequest.
 */
export function sheetButton(word, name, text, options = {}) {
  const address = documentAddress(name, text, options);
  return button(word, { icon: "print" }, () => download(say(word), name, address));
}
