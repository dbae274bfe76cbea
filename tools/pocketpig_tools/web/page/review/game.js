/** One game: its verdict, its chart, and each position in turn. */

import { button, holding, paragraphs, withText } from "../elements.js";
import { chanceChart } from "./charts.js";
import { folded, gradeMark, heading, listOf, movesTable } from "./parts.js";

const MISTAKES_AT_FIRST = 5;

/**
 * @param {import("./types.js").Game} game
 * @param {import("./types.js").Links} links
 * @param {number} [at] The step to show first, if not the worst mistake.
 */
export function gameView(game, links, at) {
  const explorer = new Explorer(game);
  explorer.showAt(at ?? game.worst[0] ?? 0);
  const mistakes = game.worst.flatMap((at) => game.steps.filter((step) => step.at === at));
  const items = mistakes.map(({ at, grade, remark }) =>
    button([gradeMark(grade ?? ""), withText("span", ` ${remark}`)], () => explorer.reveal(at)),
  );
  const rest = items.splice(MISTAKES_AT_FIRST);
  const otherSides = game.names
    .filter(({ seat }) => seat !== game.seat)
    .map(({ seat, name }) =>
      button(`See it as ${name || `player ${seat + 1}`}`, () => links.game(game.number, seat)),
    );
  const view = holding("section", [
    heading(game.verdict || game.title),
    ...paragraphs([game.verdict && game.title, ...game.notes]),
    ...paragraphs([labelOf(game)], "quiet"),
    ...(game.steps.length ? [explorer.element] : []),
    ...(game.retries.length ? [button("Try again", () => links.retry(game.retries), "main")] : []),
    ...paragraphs(game.figures),
    ...paragraphs([game.explanation], "quiet"),
    ...(items.length ? [withText("h4", "Your mistakes"), holding("nav", items)] : []),
    ...(rest.length ? [folded(`${rest.length} more`, () => [holding("nav", rest)])] : []),
    ...(game.story.length ? [folded("The whole game", () => [listOf("ul", game.story)])] : []),
    ...otherSides,
  ]);
  view.addEventListener("keydown", (event) => explorer.takeKey(event));
  return view;
}

/** Which game it is, whose, and when. @param {import("./types.js").Row} row */
export function labelOf({ number, person, date }) {
  return [`Game ${number}`, person, date].filter(Boolean).join(" · ");
}

/** Steps through a game, by its chart, its buttons or the arrow keys. */
class Explorer {
  #steps;
  #chances;
  #place = 0;
  #chart;
  #position = Object.assign(holding("div", [], "position"), { ariaLive: "polite" });

  /** @param {import("./types.js").Game} game */
  constructor(game) {
    this.#steps = game.steps;
    this.#chances = game.chances;
    this.#chart = game.chances.length > 1 ? chanceChart(game, (at) => this.showAt(at)) : undefined;
    const buttons = [
      Object.assign(
        button("◀", () => this.#show(this.#place - 1)),
        { ariaLabel: "Step back" },
      ),
      Object.assign(
        button("▶", () => this.#show(this.#place + 1)),
        { ariaLabel: "Step on" },
      ),
      ...(game.worst.length ? [button("Next mistake", () => this.#toMistake(1))] : []),
    ];
    const chart = this.#chart ? [this.#chart.element] : [];
    this.element = holding("div", [...chart, holding("div", buttons, "steps"), this.#position]);
    this.element.tabIndex = -1;
  }

  /** @param {number} at */
  showAt(at) {
    this.#show(this.#steps.findIndex((step) => step.at === at));
  }

  /** @param {number} at */
  reveal(at) {
    this.showAt(at);
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => (event.shiftKey ? this.#toMistake(-1) : this.#show(this.#place - 1)),
      ArrowRight: () => (event.shiftKey ? this.#toMistake(1) : this.#show(this.#place + 1)),
      Home: () => this.#show(0),
      End: () => this.#show(this.#steps.length - 1),
    };
    const action = actions[event.key];
    if (!action || event.target instanceof HTMLInputElement || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** After the last comes the first again. @param {1 | -1} way */
  #toMistake(way) {
    const places = this.#steps.flatMap((step, place) => (step.grade ? [place] : []));
    if (way < 0) places.reverse();
    this.#show(places.find((place) => way * (place - this.#place) > 0) ?? places[0] ?? this.#place);
  }

  /** @param {number} place */
  #show(place) {
    this.#place = Math.max(0, Math.min(place, this.#steps.length - 1));
    const step = this.#steps[this.#place];
    if (!step) return;
    this.#chart?.point(step.at);
    const chance = step.at in this.#chances ? ` · your chance ${this.#chances[step.at]}%` : "";
    const grade = step.grade ? [gradeMark(step.grade), withText("b", ` A ${step.grade}. `)] : [];
    this.#position.replaceChildren(
      ...paragraphs([`Step ${step.at + 1}${chance}`], "quiet"),
      listOf("ul", step.standing ?? [], "standing"),
      ...paragraphs([step.words ?? ""]),
      ...(step.remark ? [holding("p", [...grade, step.remark])] : []),
      ...movesTable(step.moves ?? []),
    );
  }
}
