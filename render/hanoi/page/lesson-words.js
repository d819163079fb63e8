// The words of the lesson: reasons, the recursion and the map.
import { moves, zuege } from "hanoi/page/words.js";
import { addWords, listed, number } from "page/words.js";

const disks = (low, high) =>
  low === high ? `disk ${low}` : `disks ${low} ${high === low + 1 ? "and" : "to"} ${high}`;
const scheiben = (low, high) =>
  low === high ? `Scheibe ${low}` : `die Scheiben ${low} ${high === low + 1 ? "und" : "bis"} ${high}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const raised = (value) => String(value).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);
const unbroken = (formula) => formula.replaceAll(" ", "\u00a0");
const worked = (n) => unbroken(`2${raised(n)} − 1 = ${number(2 ** n - 1)}`);
const [RECURRENCE, DOUBLING, TOTAL] = ["M(n) = 2·M(n−1) + 1", "M + 1", "2ⁿ − 1"].map(unbroken);

/** The largest disk that is out of place. `third` is where the smaller ones must go first, if they must. */
const outOfPlace = (role, rolle) => ({
  en: (disk, from, to, third) =>
    `Disk ${disk} is on the ${role} peg ${from} and must go to ${to}` +
    (third ? `, so ${disks(1, disk - 1)} must first go to ${third}.` : ". Its way is free."),
  de: (disk, from, to, third) =>
    `Scheibe ${disk} liegt auf dem ${rolle} ${from} und muss nach ${to}. ` +
    (third
      ? `Dafür ${disk > 2 ? "müssen" : "muss"} erst ${scheiben(1, disk - 1)} nach ${third}.`
      : "Ihr Weg ist frei."),
});

addWords({
  lesson: { en: "The lesson", de: "Die Erklärung" },
  why: { en: "Why this move?", de: "Warum dieser Zug?" },
  whyNext: { en: "What comes next?", de: "Wie geht es weiter?" },
  onTarget: {
    en: (low, high, peg) => `${capital(disks(low, high))} can stay on the target peg ${peg}.`,
    de: (low, high, peg) =>
      `${capital(scheiben(low, high))} ${low === high ? "kann" : "können"} auf dem Zielstab ${peg} bleiben.`,
  },
  onStart: outOfPlace("start", "Startstab"),
  onSpare: outOfPlace("spare", "Hilfsstab"),
  whereLargest: { en: "Where is the largest disk?", de: "Wo liegt die größte Scheibe?" },
  cases: {
    en: {
      onTarget: ["On the target", "leave it there"],
      onStart: ["On the start", "smaller ones to the spare"],
      onSpare: ["On the spare", "smaller ones to the start"],
    },
    de: {
      onTarget: ["Am Ziel", "liegen lassen"],
      onStart: ["Am Start", "kleinere auf den Hilfsstab"],
      onSpare: ["Am Hilfsstab", "kleinere auf den Start"],
    },
  },
  makesRoom: {
    en: (waiting, peg, disk) =>
      `On the way, disk ${waiting} must go to ${peg}, and disk ${disk} makes room for that.`,
    de: (waiting, peg, disk) =>
      `Unterwegs muss Scheibe ${waiting} nach ${peg}, und Scheibe ${disk} macht dafür Platz.`,
  },
  isMissing: {
    en: (disk) => `Disk ${disk} is the largest that is not there yet.`,
    de: (disk) => `Scheibe ${disk} ist die größte, die dort noch fehlt.`,
  },
  diskOne: {
    en: (count, goal, peg) =>
      `The rule for disk 1: ${count} disks must go to ${goal}. That is an ` +
      (count % 2 ? `odd number, so disk 1 goes there first.` : `even number, so disk 1 first goes to the other peg, ${peg}.`),
    de: (count, goal, peg) =>
      `Die Regel für Scheibe 1: ${count} Scheiben sollen nach ${goal}. Das ist eine ` +
      (count % 2
        ? `ungerade Zahl, also geht Scheibe 1 zuerst dorthin.`
        : `gerade Zahl, also geht Scheibe 1 zuerst auf den anderen Stab, ${peg}.`),
  },
  mustGo: {
    en: (disk, from, to, via) =>
      `Disk ${disk} must go from ${from} to ${to}${via.length ? `, by way of ${listed(via)}` : ""}.`,
    de: (disk, from, to, via) =>
      `Scheibe ${disk} muss von ${from}${via.length ? ` über ${listed(via)}` : ""} nach ${to}.`,
  },
  clearing: {
    en: (peg, count) => `Clearing its way to ${peg} takes ${moves(count)}, and the next move is the first of them.`,
    de: (peg, count) =>
      `Ihren Weg nach ${peg} frei zu machen dauert ${zuege(count)}, angefangen mit dem nächsten.`,
  },
  isFree: {
    en: (peg) => `Its way to ${peg} is free now.`,
    de: (peg) => `Ihr Weg nach ${peg} ist jetzt frei.`,
  },

  algorithm: { en: "The recursion", de: "Die Rekursion" },
  stack: { en: "Call stack", de: "Aufrufstapel" },
  listing: {
    en: [
      "Hanoi(n, from, to, spare):",
      " if n = 1: move from → to",
      " else:",
      "  Hanoi(n−1, from, spare, to)",
      "  move from → to",
      "  Hanoi(n−1, spare, to, from)",
    ],
    de: [
      "Hanoi(n, von, nach, über):",
      " falls n = 1: von → nach",
      " sonst:",
      "  Hanoi(n−1, von, über, nach)",
      "  ziehe von → nach",
      "  Hanoi(n−1, über, nach, von)",
    ],
  },
  growth: {
    en: (n) =>
      `Two smaller calls and one move: ${RECURRENCE}. So ${DOUBLING} doubles with each disk, ` +
      `and a tower takes ${TOTAL} moves. Here ${worked(n)}.`,
    de: (n) =>
      `Zwei kleinere Aufrufe und ein Zug: ${RECURRENCE}. Mit jeder Scheibe verdoppelt sich ${DOUBLING}, ` +
      `ein Turm braucht also ${TOTAL} Züge. Hier: ${worked(n)}.`,
  },
  noRecursion: {
    en: "The computer takes a shortest way to the goal. The recursion is shown only for the classic game: one tower on three pegs.",
    de: "Der Computer nimmt einen kürzesten Weg zum Ziel. Die Rekursion wird nur im klassischen Spiel gezeigt: ein Turm auf drei Stäben.",
  },
  stepClear: {
    en: (n, from, to, spare) =>
      `Disk ${n} is to go from ${from} to ${to}. First bring ${disks(1, n - 1)} to ${spare}.`,
    de: (n, from, to, spare) =>
      `Scheibe ${n} soll von ${from} nach ${to}. Bring erst ${scheiben(1, n - 1)} nach ${spare}.`,
  },
  stepSwapped: {
    en: (n, from, to, spare) =>
      `Disk ${n} lies on ${from}, so that is its start. First bring ${disks(1, n - 1)} to ${spare}.`,
    de: (n, from, to, spare) =>
      `Scheibe ${n} liegt auf ${from}, also startet sie dort. Bring erst ${scheiben(1, n - 1)} nach ${spare}.`,
  },
  stepSettled: {
    en: (n, from, to) => `Disk ${n} is on ${to} already. Only the last call is left, for ${disks(1, n - 1)}.`,
    de: (n, from, to) =>
      `Scheibe ${n} liegt schon auf ${to}. Es bleibt der letzte Aufruf, für ${scheiben(1, n - 1)}.`,
  },
  stepSingle: {
    en: (n, from, to) => `One disk needs no plan: it goes from ${from} to ${to}.`,
    de: (n, from, to) => `Eine Scheibe braucht keinen Plan: Sie geht von ${from} nach ${to}.`,
  },
  stepMove: {
    en: (n, from, to) => `The way is free: disk ${n} goes from ${from} to ${to}.`,
    de: (n, from, to) => `Der Weg ist frei: Scheibe ${n} geht von ${from} nach ${to}.`,
  },
  stepFollow: {
    en: (n, from, to, spare) => `Now fetch ${disks(1, n - 1)} from ${spare} to ${to}, onto disk ${n}.`,
    de: (n, from, to, spare) => `Hol jetzt ${scheiben(1, n - 1)} von ${spare} nach ${to}, auf Scheibe ${n}.`,
  },
  stepReturn: {
    en: (n, from, to) => `The inner call has returned. With ${disks(1, n)} on ${to}, this call is done too.`,
    de: (n, from, to) => `Der innere Aufruf ist fertig. Jetzt liegen ${scheiben(1, n)} auf ${to}, also ist auch dieser fertig.`,
  },
  shown: {
    en: (count) => `Done. The computer needed ${moves(count)}, and no way is shorter.`,
    de: (count) => `Fertig. Der Computer hat ${zuege(count)} gebraucht, und kein Weg ist kürzer.`,
  },

  map: { en: "The map", de: "Die Karte" },
  mapLabel: {
    en: "A map of all positions, with the way that you came and the shortest way to the goal",
    de: "Eine Karte aller Stellungen, mit deinem bisherigen Weg und dem kürzesten Weg zum Ziel",
  },
  mapNote: {
    en: (count) => `${count} positions. Each line is a move.`,
    de: (count) => `${count} Stellungen. Jede Linie ist ein Zug.`,
  },
  here: { en: "You are here", de: "Du bist hier" },
  trail: { en: "Your trail", de: "Deine Spur" },
  way: { en: "Shortest way", de: "Kürzester Weg" },
  noMap: {
    en: "There is a map of all positions for up to 6 disks on three pegs.",
    de: "Eine Karte aller Stellungen gibt es für bis zu 6 Scheiben auf drei Stäben.",
  },

  helpCasesTitle: {
    en: "Finding the next move in the classic game",
    de: "So findest du im klassischen Spiel den nächsten Zug",
  },
  helpCases: {
    en: "Look at the largest disk. If it is on the target peg, leave it, and look at the next. If it is on the start peg, all smaller disks must first go to the spare peg. If it is on the spare peg, they must first go to the start peg.",
    de: "Sieh dir die größte Scheibe an. Liegt sie auf dem Zielstab, bleibt sie dort, und die nächste ist dran. Liegt sie auf dem Startstab, müssen erst alle kleineren auf den Hilfsstab. Liegt sie auf dem Hilfsstab, müssen sie erst auf den Startstab.",
  },
  helpDiskOne: {
    en: "To move a tower with an odd number of disks, disk 1 goes to the tower's target first. With an even number, it goes to the other peg.",
    de: "Hat ein Turm eine ungerade Zahl von Scheiben, geht Scheibe 1 zuerst auf sein Ziel. Bei einer geraden Zahl geht sie auf den anderen Stab.",
  },
});
