// Long work, in slices that leave the page alive.
const SLICE = 25; // Milliseconds.

export class Background {
  #timer = null;

  get isBusy() {
    return this.#timer !== null;
  }

  /** Run a generator in place of any earlier one, and call `report` after each slice. */
  start(work, report) {
    this.stop();
    const end = performance.now() + SLICE;
    let result = work.next();
    while (!result.done && performance.now() < end) result = work.next();
    if (!result.done) this.#timer = setTimeout(() => this.start(work, report));
    report(result);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }
}
