// Drawing the page from the table: the score, the message and the buttons, and then its other parts.
import { drawBoard } from "hanoi/page/board.js";
import { drawLesson, goalSentence, ruleSentence } from "hanoi/page/lesson.js";
import { pegName, SIZES } from "hanoi/page/puzzle.js";
import { spelt } from "hanoi/page/table.js";
import { byId, enable, html, setAttributes, setText } from "page/dom.js";
import { setTitle } from "page/shell.js";
import { say } from "page/words.js";

byId("disks").append(...SIZES.map((disks) => html("option", { value: disks })));

export function drawPage(table, player) {
  setTitle(say("title"));
  drawBar(table);
  drawStatus(table, player);
  drawButtons(table);
  player.draw();
  drawLesson(table);
  drawBoard(table, player.playing ? 1000 / player.speed : Infinity);
}

function drawBar({ game, tips }) {
  const choice = byId("disks");
  for (const option of choice.options) setText(option, say("disks", Number(option.value)));
  choice.value = game.puzzle.disks;
  choice.disabled = SIZES.length === 1;
  setText(byId("made"), say("made", game.moves.length));
  setText(byId("minimum"), say("minimum", game.minimum));
  byId("tips").checked = tips;
}

function drawStatus(table, player) {
  const [tone, text] = message(table);
  setAttributes(byId("status"), { "data-tone": tone });
  setAttributes(byId("message"), { "aria-live": player.playing ? "off" : "polite" });
  setText(byId("message"), text);
  byId("anyway").hidden = byId("rather-not").hidden = !table.doubted;
}

/** A tone and a text. */
function message({ game, show, advised, news }) {
  const made = game.moves.length;
  if (show?.isOver) return ["good", say("shown", made - show.movesBefore)];
  if (show) return [null, narration(show)];
  if (game.movesLeft === 0 && made === 0) return ["good", say("solvedAlready")];
  if (game.movesLeft === 0 && game.firstShown !== null)
    return ["hint", say(game.firstShown === 0 ? "solvedByComputer" : "solvedWithHelp", made)];
  if (game.movesLeft === 0)
    return ["good", say(made === game.minimum ? "perfect" : "solved", made, game.minimum)];
  if (advised && !news?.[0]) return ["hint", say("advice", ...spelt(advised), game.movesLeft)];
  if (news) return [news[0], say(...news.slice(1))];
  return [null, `${goalSentence(game.puzzle)} ${ruleSentence() || say("howToMove")}`];
}

function narration({ step, game }) {
  if (!step) return say("goOn", game.movesLeft);
  if (!step.stack) return say("moved", ...spelt(step.move));
  const { n, from, to, spare } = step.stack.at(-1);
  return say(step.note, n, ...[from, to, spare].map(pegName));
}

function drawButtons({ game, show, canUndo, canRestart }) {
  byId("playing").hidden = Boolean(show);
  byId("showing").hidden = !show;
  enable(byId("undo"), canUndo);
  enable(byId("restart"), canRestart);
  enable(byId("hint"), game.movesLeft > 0);
  enable(byId("show"), game.movesLeft > 0);
}
