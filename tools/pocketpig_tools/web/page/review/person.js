/** One person: their record, their habits, and whether they are getting better. */

import { button, counted, holding, paragraphs, withText } from "../elements.js";
import { trendChart } from "./charts.js";
import { folded, heading, tableOf } from "./parts.js";

/**
 * @param {import("./types.js").PersonsLine} line
 * @param {import("./types.js").Person} person
 * @param {() => Promise<import("./types.js").Picture[]>} pictures
 * @param {import("./types.js").Links} links
 */
export function personView({ name, numbers }, person, pictures, links) {
  const { retries, trends } = person;
  const worst = retries.map(({ number, seat, at, mistake }) =>
    button(mistake, () => links.game(number, seat, at)),
  );
  const drawn = async () => (await pictures()).flatMap(pictureOf);
  const orNothing = async () =>
    drawn().then((all) => (all.length ? all : paragraphs(["None of these games has a picture."])));
  return holding("section", [
    heading(name),
    ...paragraphs([person.habit && `Costliest habit. ${person.habit}`], "callout"),
    ...(retries.length ? [button("Try again", () => links.retry(retries), "main")] : []),
    button(`Their ${counted(numbers.length, "game")}`, () => links.gamesOf(name)),
    withText("h4", "Record"),
    ...tableOf(person.record),
    ...paragraphs([
      person.record.rows.length ? "" : "No game was played to its end.",
      person.hints,
    ]),
    ...(trends.length ? [withText("h4", "The cost of mistakes over time")] : []),
    ...trends.flatMap((trend) => [...paragraphs([trend.words]), trendChart(trend)]),
    ...paragraphs([person.luck]),
    ...(worst.length ? [withText("h4", "Worst mistakes"), holding("nav", worst)] : []),
    ...(trends.length ? [folded("Accuracy over time", () => tableOf(person.accuracy))] : []),
    folded("Their decisions beside the best", orNothing),
  ]);
}

/** @param {import("./types.js").Picture} picture */
function pictureOf({ caption, panels, legend }) {
  /** @type {(markup: string, className?: string) => HTMLElement} */
  const drawing = (markup, className) =>
    Object.assign(holding("span", [], className), { innerHTML: markup });
  const keys = legend.map(([symbol, meaning]) => holding("span", [drawing(symbol), ` ${meaning}`]));
  return [
    withText("h4", caption),
    drawing(panels.join(""), "panels"),
    holding("p", keys, "legend"),
  ];
}
