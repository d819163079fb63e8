// Talking to the server. All addresses are relative, and so begin with its token.
import { language } from "page/words.js";

const STATUS_KINDS = { 403: "restarted", 413: "too-large", 414: "too-long", 502: "offline", 503: "busy", 504: "offline" };
const LETTER_REGIONS = ["US", "CA", "MX", "PH"];

export const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines;
  }
  if (rest) yield rest;
}

/** Gives `{ result }` or `{ error: { kind } }`. Aborting `signal` ends the server's work too. */
export async function post(path, body, signal, onProgress) {
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    if (!response.headers.get("Content-Type")?.includes("json")) {
      return { error: { kind: STATUS_KINDS[response.status] ?? "broken" } };
    }
    for await (const line of linesOf(response)) {
      const message = JSON.parse(line);
      if (!message.progress) return message;
      onProgress(message.progress);
    }
    return { error: { kind: "broken" } };
  } catch {
    return { error: { kind: signal.aborted ? "cancelled" : "offline" } };
  }
}

/** Gives `{ file, warnings }`, where the file is a Blob, or `{ error: { kind } }`. */
export async function fetchDocument(address, signal) {
  try {
    const response = await fetch(address, { signal });
    const warnings = JSON.parse(response.headers.get("Knobel-Warnings") ?? "[]");
    if (response.ok) return { file: await response.blob(), warnings };
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { error: { kind: STATUS_KINDS[response.status] ?? "broken" } };
  } catch {
    return { error: { kind: "offline" } };
  }
}

/** Where a page or a sheet is, of the puzzle file `text` or else of the built-in puzzle. */
export function documentAddress(name, text, options = {}) {
  const paper = LETTER_REGIONS.includes(navigator.language.split("-")[1]) ? "letter" : "a4";
  const from = location.hash.slice(1); // For the page's link back to this screen.
  return `${name}?${new URLSearchParams({ lang: language, paper, from, ...options, ...(text && { text }) })}`;
}
