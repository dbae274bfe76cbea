/** Starts the views in the file that `review --html` writes, with the data that is in it. */

import { byId } from "../page/elements.js";
import { Review } from "../page/review/review.js";

/** @param {string} id */
function dataIn(id) {
  return JSON.parse(byId(id, HTMLScriptElement).text);
}

/** @type {import("../page/review/types.js").Overview} */
const overviewInFile = dataIn("overview");

/** @param {string} name */
function placeInFile(name) {
  return overviewInFile.people.findIndex((person) => person.name === name);
}

const reviewInFile = new Review(byId("view", HTMLElement), document.documentElement, {
  dice: async () => dataIn("dice"),
  person: async (name) => dataIn(`person-${placeInFile(name)}`),
  pictures: async (name) => dataIn(`pictures-${placeInFile(name)}`),
  row: async (number, seat) => dataIn(`game-${number}-${seat}`),
  game: async (number, seat) => dataIn(`game-${number}-${seat}`),
});
reviewInFile.show(overviewInFile);

// The browser's own Back goes back within the review too.
history.scrollRestoration = "manual";
reviewInFile.onOpen = () => history.pushState(reviewInFile.depth, "");
reviewInFile.back = () => history.back();
addEventListener("popstate", () => reviewInFile.backTo(history.state ?? 0));
