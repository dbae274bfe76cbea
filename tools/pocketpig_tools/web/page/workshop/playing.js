/** Puts the game on a gadget: this browser's, or a real one. */

import { button, byId, holding, paragraphs, withText } from "../elements.js";
import { houseGames, replaceInMenu } from "../house.js";
import { download } from "../phone.js";
import { bytesOf } from "./parts.js";
import { ask } from "./python.js";
import { on, run } from "./sections.js";

const WHAT_GOES =
  "Its rules will be gone unless you have saved them. " +
  "In an unfinished game of it, FAIR will take over from BEST.";

/** @param {(game: import("./parts.js").Typed) => unknown} openInTheForm */
export function offerPlaying(openInTheForm) {
  async function list() {
    const games = (await houseGames()).filter((game) => game.inMenu);
    const items = games.map(({ name, slug, typed }) => {
      const remove = async () => {
        if (!confirm(`Remove ${name}? ${WHAT_GOES}`)) return [];
        await stored(replaceInMenu(slug));
        await list();
        byId("add", HTMLElement).focus(); // The button that had the focus is gone.
        return paragraphs([`${name} is out of the menu. Its past games keep their reviews.`]);
      };
      const buttons = [
        button("Open", () => openInTheForm(typed)),
        button("Remove", () => run("play", remove)),
      ];
      for (const each of buttons) each.ariaLabel = `${each.textContent} ${name}`;
      return holding("li", [withText("b", name), ...buttons], "row");
    });
    byId("house", HTMLElement).replaceChildren(...items);
  }

  on("add", async (typed) => {
    const { files, solved, ...game } = await ask("for_the_page", typed);
    const [label] = Object.keys(game.inMenu.house);
    const rival = (await stored(houseGames())).find(
      (old) => old.slug === game.slug || label in (old.inMenu?.house ?? {}),
    );
    if (rival && rival.slug !== game.slug) {
      const words = `The gadget would show both this and ${rival.name} as ${label}.`;
      return paragraphs([`${words} Rename it, with letters from A to Z.`], "fault");
    }
    const isAnother = rival && JSON.stringify(rival.typed) !== JSON.stringify(typed);
    const question = `Replace the ${game.name} that is in the menu? ${WHAT_GOES}`;
    if (isAnother && !confirm(question)) return [];
    await stored(replaceInMenu(game.slug, { ...game, files: decoded(files) }, decoded(solved)));
    await list();
    const link = Object.assign(withText("a", "Go and play it"), { href: "./" });
    return [holding("p", [`${game.name} is in the menu. `, link, "."])];
  });
  on("files", async (typed) => {
    const { name, zip, folder } = await ask("for_a_gadget", typed);
    download(name, [bytesOf(zip)], "application/zip");
    return paragraphs([
      `Saved as ${name}. Unzip it, and drag its two files into ${folder} on the gadget's ` +
        "CIRCUITPY drive. If there is no folder called house, make one.",
    ]);
  });
  list().catch(() => {});
}

/**
 * @template T
 * @param {Promise<T>} storing
 */
function stored(storing) {
  return storing.catch(() => {
    throw new Error("this browser's storage is full or blocked");
  });
}

/** @param {Record<string, string>} files */
function decoded(files) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, bytesOf(text)]));
}
