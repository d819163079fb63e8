// What stands beside the board: the task, a hint's reasons or the recursion, and the map.
import { drawMap, hasMap } from "hanoi/page/map.js";
import { disksOn, isTower, pegName, PEGS } from "hanoi/page/puzzle.js";
import { reasons } from "hanoi/page/reasons.js";
import { data } from "page/data.js";
import { byId, html, setText } from "page/dom.js";
import { drawListing } from "page/listing.js";
import { say } from "page/words.js";

function topic({ game, show, advised }) {
  if (show && game.puzzle.isClassic) return "recursion";
  return advised || (show && !show.isOver) ? "reason" : "task";
}

export function drawLesson(table) {
  const { game } = table;
  const panels = { task: drawTask, reason: drawReasons, recursion: drawRecursion };
  const current = topic(table);
  if (byId(current).hidden) byId("side").scrollTop = 0;
  for (const name of Object.keys(panels)) byId(name).hidden = name !== current;
  panels[current](table);
  byId("map").hidden = !hasMap(game.puzzle);
  byId("no-map").hidden = hasMap(game.puzzle);
  if (hasMap(game.puzzle)) drawMap(game);
}

export function goalSentence({ goal }) {
  if (!goal) return say("goalAny");
  if (isTower(goal)) return say("goalTower", pegName(goal[0]));
  const pegs = PEGS.filter((peg) => goal.includes(peg));
  return say(
    "goalPosition",
    pegs.map((peg) => [disksOn(goal, peg).join(" "), pegName(peg)]),
  );
}

export const ruleSentence = () =>
  data.rule === "classic" ? "" : say(`rule-${data.rule}`, pegName(PEGS.at(-1)));

function drawTask({ game }) {
  setText(byId("goal"), goalSentence(game.puzzle));
  setText(byId("rule"), ruleSentence());
}

function drawReasons({ game, show }) {
  const given = reasons(game.puzzle, game.position, show?.movesAhead);
  const drawCase = ([name, [where, what]]) =>
    html(
      "li",
      { "aria-current": given.some(([key]) => key === name) ? "true" : null },
      html("b", {}, where),
      what,
    );
  setText(byId("why"), say(show ? "whyNext" : "why"));
  byId("reasons").replaceChildren(...given.map((reason) => html("li", {}, say(...reason))));
  byId("cases").replaceChildren(...Object.entries(say("cases")).map(drawCase));
  byId("three-cases").hidden = !game.puzzle.isClassic;
  byId("no-recursion").hidden = !show;
}

function drawRecursion({ game, show }) {
  const { stack, line } = show.step ?? { stack: show.steps[0].stack.slice(0, 1), line: 0 };
  drawListing(byId("listing"), say("listing"), line);
  byId("stack").style.setProperty("--disks", game.puzzle.disks);
  byId("stack").replaceChildren(...stack.map(drawCall));
  setText(byId("growth"), say("growth", game.puzzle.disks));
}

function drawCall({ n, from, to, spare }, depth, stack) {
  const text = `Hanoi(${[n, ...[from, to, spare].map(pegName)].join(", ")})`;
  return html("li", { "aria-current": depth === stack.length - 1 ? "step" : null }, text);
}
