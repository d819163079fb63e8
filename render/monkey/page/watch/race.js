// The tests that each way of searching needs on each board, counted while the page is open.
import { rowByRow } from "monkey/page/orders.js";
import { STRIDE, Search } from "monkey/page/search.js";
import { large, log10, testsWithoutPruning } from "monkey/page/watch/counting.js";
import { ORDERS } from "monkey/page/watch/lesson.js";
import { Background } from "page/background.js";
import { byId, html } from "page/dom.js";
import { say } from "page/words.js";

const MOST_TESTS = 30_000_000; // Unasked. The search that is watched may go further.

export class Race {
  constructor(boards) {
    this.boards = boards;
    this.results = boards.map((puzzle) => ({
      everything: { tests: testsWithoutPruning(puzzle, rowByRow(puzzle)), isExact: true },
      rows: { tests: 0, isExact: false },
      tight: { tests: 0, isExact: false },
    }));
  }

  start() {
    new Background().start(this.#count(), () => this.draw());
  }

  /** Take note of a search that has come further than any before it. Tells whether it has. */
  record(size, order, { tests, isFinished }) {
    const known = this.results[size][order];
    const isNews = !known.isExact && (isFinished || tests > known.tests);
    if (isNews) this.results[size][order] = { tests, isExact: isFinished };
    return isNews;
  }

  draw() {
    const longest = log10(this.results.at(-1).everything.tests) || 1;
    const row = ([method, { tests, isExact }]) => {
      const bar = html("i", { class: "bar" });
      bar.style.width = `${(100 * log10(tests || 1)) / longest}%`;
      const text = isExact ? large(tests) : tests ? say("atLeast", large(tests)) : "…";
      const count = html("td", { "data-method": method }, bar, html("span", {}, text));
      return html("tr", {}, html("th", { scope: "row" }, say(method)), count);
    };
    const groups = this.results.map((methods, size) => {
      const heading = html(
        "th",
        { scope: "rowgroup", colspan: 2 },
        say("cards", this.boards[size].cards.length),
      );
      return html("tbody", {}, html("tr", {}, heading), ...Object.entries(methods).map(row));
    });
    byId("race").replaceChildren(html("colgroup", {}, html("col")), ...groups);
  }

  *#count() {
    for (const [size, puzzle] of this.boards.entries()) {
      for (const [name, order] of Object.entries(ORDERS)) {
        const search = new Search(puzzle, order(puzzle));
        while (!search.isFinished && search.tests < MOST_TESTS) {
          search.run(STRIDE);
          this.record(size, name, search);
          yield;
        }
      }
    }
  }
}
