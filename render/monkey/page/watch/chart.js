// For each cell: the cards that were tried, those that fitted, and what a mismatch there rules out.
import { large, settled } from "monkey/page/watch/counting.js";
import { byId, html, setAttributes, setText } from "page/dom.js";
import { number, say } from "page/words.js";

const MILLION = 1_000_000n;

function emptyRow(_, depth) {
  const bars = html(
    "div",
    { class: "bars" },
    html("i", { class: "tried" }),
    html("i", { class: "fitted" }),
  );
  const cell = (...parts) => html("td", {}, ...parts, html("span"));
  return html("tr", {}, html("th", { scope: "row" }, depth + 1), cell(bars), cell(), cell());
}

export function drawChart({ search, layoutsAfter }) {
  const { order, tried, fitted } = search;
  const body = byId("chart");
  if (body.rows.length !== order.length) body.replaceChildren(...order.map(emptyRow));
  const most = Math.max(1, ...tried);

  [...body.rows].forEach((row, depth) => {
    const texts = [number(tried[depth]), number(fitted[depth]), large(layoutsAfter[depth + 1], 8)];
    row.querySelectorAll("span").forEach((span, column) => setText(span, texts[column]));
    row.querySelector(".tried").style.width = `${(100 * tried[depth]) / most}%`;
    row.querySelector(".fitted").style.width = `${(100 * fitted[depth]) / most}%`;
    setAttributes(row, { "aria-current": depth === search.depth ? "step" : null });
  });

  const share =
    Number((MILLION * settled(search, layoutsAfter)) / layoutsAfter[0]) / Number(MILLION);
  const percent = number(Math.floor(1000 * share) / 1000, {
    style: "percent",
    maximumFractionDigits: 1,
  });
  byId("settled").value = share;
  setText(byId("settled-text"), say("settled", percent, large(layoutsAfter[0])));
}
