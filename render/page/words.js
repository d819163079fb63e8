// English and German. A word is `{ en, de }`: two texts, or two functions that make one.
import { givenLanguage } from "page/data.js";
import { stored } from "page/storage.js";

const LANGUAGES = ["en", "de"];

export const words = {
  help: { en: "How it works", de: "So geht es" },
  close: { en: "Close", de: "Schließen" },
  play: { en: "Play", de: "Abspielen" },
  pause: { en: "Pause", de: "Pause" },
  step: { en: "Step", de: "Schritt" },
  back: { en: "Back", de: "Zurück" },
  backToKnobel: { en: "Back to Knobel", de: "Zurück zu Knobel" },
  speed: { en: "Speed", de: "Tempo" },
  perSecond: { en: (steps) => `${number(steps)}/s`, de: (steps) => `${number(steps)}/s` },
  undo: { en: "Undo", de: "Rückgängig" },
  restart: { en: "Restart", de: "Neustart" },
  hint: { en: "Hint", de: "Tipp" },
};

// A choice holds only against the language that it replaced: a page made anew with another one
// opens in that.
const choice = stored(`language-for-${givenLanguage ?? "browser"}`, 1, (code) =>
  LANGUAGES.includes(code),
);
const browsers = navigator.languages
  .map((tag) => tag.split("-")[0])
  .find((code) => LANGUAGES.includes(code));

export let language = choice.load() ?? givenLanguage ?? browsers ?? "en";

export const otherLanguage = () => LANGUAGES.find((code) => code !== language);

export function switchLanguage() {
  language = otherLanguage();
  choice.save(language);
}

export const addWords = (more) => Object.assign(words, more);

export function say(key, ...values) {
  const word = words[key][language];
  return typeof word === "function" ? word(...values) : word;
}

/** A Number or a BigInt, with its digits grouped. */
export const number = (value, options) => value.toLocaleString(language, options);

export const plural = (count, one, many) => `${number(count)} ${Number(count) === 1 ? one : many}`;

export const listed = (items) => new Intl.ListFormat(language).format(items);
