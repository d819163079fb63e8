// The words of the game.
import { addWords, listed, number, plural } from "page/words.js";

export const moves = (count) => plural(count, "move", "moves");
export const zuege = (count) => plural(count, "Zug", "Züge");
const zuegen = (count) => plural(count, "Zug", "Zügen");

addWords({
  title: { en: "Towers of Hanoi", de: "Türme von Hanoi" },
  diskCount: { en: "Number of disks", de: "Anzahl der Scheiben" },
  disks: {
    en: (count) => plural(count, "disk", "disks"),
    de: (count) => plural(count, "Scheibe", "Scheiben"),
  },
  made: { en: moves, de: zuege },
  minimum: { en: (count) => `minimum ${number(count)}`, de: (count) => `Minimum ${number(count)}` },
  tips: { en: "Tips", de: "Tipps" },
  hint: { en: "Hint", de: "Hinweis" },
  scramble: { en: "Scramble", de: "Mischen" },
  showMe: { en: "Show me", de: "Zeig es mir" },
  myTurn: { en: "My turn", de: "Ich bin dran" },
  anyway: { en: "Do it anyway", de: "Trotzdem" },
  ratherNot: { en: "Rather not", de: "Lieber nicht" },
  board: { en: "The pegs", de: "Die Stäbe" },
  goal: { en: "Goal", de: "Ziel" },
  pegLabel: {
    en: (peg, disks) => `Peg ${peg}: ${disks.length ? `from the bottom, ${disks.join(", ")}` : "empty"}`,
    de: (peg, disks) => `Stab ${peg}: ${disks.length ? `von unten ${disks.join(", ")}` : "leer"}`,
  },

  task: { en: "Your task", de: "Deine Aufgabe" },
  goalTower: { en: (peg) => `Bring all disks to ${peg}.`, de: (peg) => `Bring alle Scheiben nach ${peg}.` },
  goalAny: { en: "Build one tower, on any peg.", de: "Bau einen Turm, egal auf welchem Stab." },
  goalPosition: {
    en: (stacks) => `Lay ${listed(stacks.map(([disks, peg]) => `${disks} on ${peg}`))}.`,
    de: (stacks) => `Lege ${listed(stacks.map(([disks, peg]) => `${disks} auf ${peg}`))}.`,
  },
  rules: {
    en: "Move one disk at a time, always a top one, and never onto a smaller disk.",
    de: "Bewege immer nur eine Scheibe, die oben liegt, und lege sie nie auf eine kleinere.",
  },
  "rule-adjacent": {
    en: "A disk may only go to a neighbouring peg.",
    de: "Eine Scheibe darf nur auf einen Nachbarstab.",
  },
  "rule-cyclic": {
    en: (last) => `A disk may only go one peg to the right, or from ${last} to A.`,
    de: (last) => `Eine Scheibe darf nur einen Stab nach rechts oder von ${last} nach A.`,
  },
  howToMove: {
    en: "Drag or tap, and never put a disk on a smaller one.",
    de: "Ziehe oder tippe. Lege nie eine Scheibe auf eine kleinere.",
  },

  lifted: { en: (disk) => `Where should disk ${disk} go?`, de: (disk) => `Wohin soll Scheibe ${disk}?` },
  moved: {
    en: (disk, from, to) => `Disk ${disk} went from ${from} to ${to}.`,
    de: (disk, from, to) => `Scheibe ${disk} ging von ${from} nach ${to}.`,
  },
  undone: {
    en: (disk, from) => `Disk ${disk} is back on ${from}.`,
    de: (disk, from) => `Scheibe ${disk} liegt wieder auf ${from}.`,
  },
  broughtBack: { en: "Your earlier game is back.", de: "Dein voriges Spiel ist wieder da." },
  scrambled: {
    en: (count) => `Scrambled. Can you do it in ${moves(count)}?`,
    de: (count) => `Gemischt. Schaffst du es in ${zuegen(count)}?`,
  },
  emptyPeg: {
    en: (peg) => `Peg ${peg} is empty. First choose a peg with a disk.`,
    de: (peg) => `Stab ${peg} ist leer. Wähle zuerst einen Stab mit einer Scheibe.`,
  },
  tooLarge: {
    en: (disk, under) => `Disk ${disk} cannot lie on the smaller disk ${under}.`,
    de: (disk, under) => `Scheibe ${disk} darf nicht auf die kleinere Scheibe ${under}.`,
  },
  "against-adjacent": {
    en: (from, to) => `${from} and ${to} are not neighbours. A disk goes one peg at a time.`,
    de: (from, to) => `${from} und ${to} sind keine Nachbarn. Eine Scheibe geht nur einen Stab weit.`,
  },
  "against-cyclic": {
    en: (from, to) => `Not from ${from} to ${to}: disks go one peg to the right, and from the last to A.`,
    de: (from, to) => `Nicht von ${from} nach ${to}: Es geht einen Stab nach rechts, vom letzten nach A.`,
  },

  tipsOn: {
    en: "Tips are on: you are warned of detours.",
    de: "Tipps sind an: Vor Umwegen wirst du gewarnt.",
  },
  tipsOff: { en: "Tips are off.", de: "Tipps sind aus." },
  detour: {
    en: (cost) => `A detour: it costs ${plural(cost, "extra move", "extra moves")}.`,
    de: (cost) => `Ein Umweg: Er kostet ${zuege(cost)} mehr.`,
  },
  onTrack: { en: (left) => `Good. ${moves(left)} to go.`, de: (left) => `Gut. Noch ${zuege(left)}.` },
  goOn: {
    en: (left) => `From here, the shortest way takes ${moves(left)}.`,
    de: (left) => `Von hier aus braucht der kürzeste Weg ${zuege(left)}.`,
  },
  advice: {
    en: (disk, from, to, left) => `Move disk ${disk} from ${from} to ${to}. ${moves(left)} to go.`,
    de: (disk, from, to, left) => `Lege Scheibe ${disk} von ${from} nach ${to}. Noch ${zuege(left)}.`,
  },
  perfect: {
    en: (made) => `Solved in ${moves(made)}. Nobody can do it in fewer!`,
    de: (made) => `Gelöst in ${zuegen(made)}. Kürzer geht es nicht!`,
  },
  solved: {
    en: (made, minimum) => `Solved in ${moves(made)}! It can be done in ${number(minimum)}.`,
    de: (made, minimum) => `Gelöst in ${zuegen(made)}! Es geht auch in ${number(minimum)}.`,
  },
  solvedByComputer: {
    en: "The computer solved this one. Press Restart to try it yourself.",
    de: "Das hat der Computer gelöst. Drücke Neustart und probiere es selbst.",
  },
  solvedWithHelp: {
    en: (made) => `Solved in ${moves(made)}, with the computer's help. Press Restart to try it alone.`,
    de: (made) => `Gelöst in ${zuegen(made)}, mit Hilfe des Computers. Drücke Neustart und probiere es allein.`,
  },
  solvedAlready: {
    en: "This is the goal already. Scramble the disks to play.",
    de: "Das ist schon das Ziel. Misch die Scheiben, um zu spielen.",
  },

  helpMoving: {
    en: "Drag a disk to another peg, or tap its peg and then the other. Undo also brings back your game after Restart or Scramble.",
    de: "Zieh eine Scheibe auf einen anderen Stab, oder tippe erst ihren Stab an und dann den anderen. „Rückgängig“ holt dein Spiel auch nach „Neustart“ oder „Mischen“ zurück.",
  },
  helpTips: {
    en: "With tips on, you are warned before a move that makes your way longer. Choose the same peg again to make it anyway.",
    de: "Sind die Tipps an, wirst du vor jedem Zug gewarnt, der deinen Weg verlängert. Wähle denselben Stab noch einmal, um ihn trotzdem zu machen.",
  },
  keys: { en: "Keys", de: "Tasten" },
  keyPegs: { en: "Choose a peg", de: "Einen Stab wählen" },
  keyArrows: { en: "Go to a peg, and choose it", de: "Zu einem Stab gehen und ihn wählen" },
  keyEscape: { en: "Put the disk back", de: "Die Scheibe zurücklegen" },
  keyGame: { en: "Undo, restart, scramble", de: "Rückgängig, Neustart, Mischen" },
  keyCoach: { en: "Hint, tips on or off", de: "Hinweis, Tipps an oder aus" },
  keyShow: {
    en: "Show me, pause. The arrow keys then go step by step",
    de: "Zeig es mir, Pause; die Pfeile gehen dann schrittweise",
  },
});
