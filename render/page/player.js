// Back, play, step and speed, for anything that goes in steps.
import { Background } from "page/background.js";
import { enable, html, onPress } from "page/dom.js";
import { label } from "page/shell.js";
import { say } from "page/words.js";

const LONGEST_FRAME = 0.1; // Seconds. A page that was hidden does not catch up.

const button = (name) => html("button", { id: name, "data-icon": name, "data-say": name });

/**
 * Adds its controls to `parent`. `steps` has `forward(count)` and `canForward()`; perhaps `back()`
 * and `canBack()`; and perhaps `changed()`, to hear of a pause, a start or a new speed.
 * `speeds` are steps a second. Call `draw` whenever the page is drawn.
 */
export class Player {
  playing = false;
  #frame = 0;
  #background = new Background();

  constructor(parent, steps, speeds, speed = speeds[0]) {
    this.steps = steps;
    this.speeds = speeds;
    this.buttons = { back: button("back"), play: button("play"), step: button("step") };
    this.slider = html("input", {
      id: "speed",
      type: "range",
      max: speeds.length - 1,
      "data-label": "speed",
    });
    this.slider.value = speeds.indexOf(speed);
    this.readout = html("span", { "aria-hidden": true });

    const { back, play, step } = this.buttons;
    back.hidden = !steps.back;
    play.classList.add("primary");
    parent.append(back, play, step, html("label", { class: "speed" }, this.slider, this.readout));
    onPress(back, () => this.back());
    onPress(play, () => this.toggle());
    onPress(step, () => this.step());
    this.slider.addEventListener("input", () => this.#changed());
  }

  get speed() {
    return this.speeds[this.slider.value];
  }

  get isHurrying() {
    return this.#background.isBusy;
  }

  step() {
    this.pause();
    if (this.steps.canForward()) this.steps.forward(1);
  }

  back() {
    this.pause();
    if (this.steps.canBack()) this.steps.back();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  play() {
    if (this.playing || !this.steps.canForward()) return;
    this.playing = true;
    this.#changed();
    this.#run(performance.now(), 1);
  }

  /** Run a generator at full speed until it ends or is paused. `changed` hears of progress. */
  hurry(work) {
    this.pause();
    this.#background.start(work, ({ done }) => {
      this.playing = !done;
      this.#changed();
    });
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    cancelAnimationFrame(this.#frame);
    this.#background.stop();
    this.#changed();
  }

  draw() {
    const { back, play, step } = this.buttons;
    const action = this.playing ? "pause" : "play";
    if (play.dataset.say !== action) {
      play.dataset.say = play.dataset.icon = action;
      label(play);
    }
    enable(back, Boolean(this.steps.canBack?.()));
    enable(play, this.steps.canForward());
    enable(step, this.steps.canForward());
    this.readout.textContent = say("perSecond", this.speed);
    this.slider.setAttribute("aria-valuetext", this.readout.textContent);
  }

  /** `due` is the steps that were owed at the time `then`, with their fraction. */
  #run(then, due) {
    if (due >= 1 && this.steps.canForward()) this.steps.forward(Math.floor(due));
    if (!this.steps.canForward()) this.pause();
    if (!this.playing) return;
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      this.#run(now, (due % 1) + this.speed * Math.min((now - then) / 1000, LONGEST_FRAME));
    });
  }

  #changed() {
    this.draw();
    this.steps.changed?.();
  }
}
