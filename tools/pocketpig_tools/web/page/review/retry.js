/** "Try again": a person's worst positions, one at a time, each to be played afresh. */

import { button, holding, paragraphs } from "../elements.js";
import { heading, listOf, movesTable } from "./parts.js";

/**
 * @param {import("./types.js").Retry[]} retries
 * @param {import("./types.js").Links} links
 */
export function retryView(retries, links) {
  const view = holding("section", []);
  let right = 0;

  /** @param {number} place */
  function ask(place) {
    const retry = retries[place];
    const title = heading(`Try again: ${place + 1} of ${retries.length}`);
    const moves = retry.moves.map((move) => button(move.words, () => answer(move), "main"));
    const choice = holding("nav", moves);
    view.replaceChildren(
      title,
      listOf("ul", retry.standing, "standing"),
      ...paragraphs([retry.question]),
      choice,
    );
    title.focus();

    /** @param {import("./types.js").Retry["moves"][number]} move */
    function answer(move) {
      right += Number(move.is_best);
      const isLast = place + 1 === retries.length;
      const said = Object.assign(holding("p", [move.answer], "callout"), { tabIndex: -1 });
      choice.replaceWith(
        said,
        ...movesTable(retry.moves),
        isLast
          ? holding("p", [`You found the best move in ${right} of ${retries.length}.`], "callout")
          : button("Next position", () => ask(place + 1), "main"),
        button(`See it in game ${retry.number}`, () =>
          links.game(retry.number, retry.seat, retry.at),
        ),
      );
      said.focus();
    }
  }

  ask(0);
  return view;
}
