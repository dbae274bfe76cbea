/** The first view: a table of people, and then the games, which can be filtered. */

import { button, counted, holding, paragraphs, withText } from "../elements.js";
import { labelOf } from "./game.js";
import { folded, listOf, tableOf } from "./parts.js";

export const GAMES_AT_A_TIME = 20;

export class OverviewView {
  #source;
  #links;
  /** @type {import("./types.js").Overview} */
  #data = { people: [], explanation: "", flagged: [], games: [] };
  #people = holding("div", []);
  #person = document.createElement("select");
  #game = document.createElement("select");
  #list = holding("nav", [], "games");
  #more = button("", () => this.#listGames(this.#list.childElementCount + 5 * GAMES_AT_A_TIME));
  #rest = holding("div", []);
  #listing = 0;

  /**
   * @param {import("./types.js").Source} source
   * @param {import("./types.js").Links} links
   */
  constructor(source, links) {
    this.#source = source;
    this.#links = links;
    const filters = holding(
      "div",
      [holding("label", ["Person", this.#person]), holding("label", ["Game", this.#game])],
      "filters",
    );
    filters.addEventListener("change", () => this.#listGames(GAMES_AT_A_TIME));
    this.games = holding("div", [withText("h3", "Games"), filters, this.#list, this.#more]);
    this.element = holding("section", [this.#people, this.games, this.#rest]);
  }

  /**
   * The filters, and the number of games on show, stay as they are.
   * @param {import("./types.js").Overview} data
   * @param {Node[]} extras
   */
  async update(data, extras) {
    this.#data = data;
    offer(this.#person, "Everyone", data.people);
    offer(this.#game, "Every game", data.games);
    await this.#listGames(Math.max(GAMES_AT_A_TIME, this.#list.childElementCount));
    keepingTheFocus(this.#people, this.#peopleTable());
    const ownRecord = tableOf(data.own_record);
    const dice = async () => [listOf("ul", await this.#source.dice())];
    this.#rest.replaceChildren(
      ...(data.games.length ? [folded("Are the dice fair?", dice)] : []),
      ...(ownRecord.length ? [folded("The gadget's own record", () => ownRecord)] : []),
      ...extras,
    );
  }

  /** @param {string} name */
  async showGamesOf(name) {
    this.#person.value = name;
    await this.#listGames(GAMES_AT_A_TIME);
    this.games.scrollIntoView();
    this.#person.focus({ preventScroll: true });
  }

  #peopleTable() {
    const { people, explanation, flagged } = this.#data;
    const headings = ["Games", "Wins", "Mistakes"].map((words) => holding("th", [words], "figure"));
    const rows = people.map(({ name, games, wins, mistakes, head_to_head }) => {
      const open = Object.assign(
        button(name, () => this.#links.person(name)),
        { name },
      );
      const figures = [games, wins, mistakes].map((it) => holding("td", [String(it)], "figure"));
      const rivals = Object.assign(holding("td", [head_to_head], "quiet"), { colSpan: 4 });
      return holding("tbody", [
        holding("tr", [holding("th", [open]), ...figures]),
        holding("tr", [rivals]),
      ]);
    });
    const head = holding("thead", [holding("tr", [withText("th", "Name"), ...headings])]);
    const table = [withText("h3", "People"), holding("table", [head, ...rows], "people")];
    return [
      ...(people.length ? [...table, ...paragraphs([explanation], "quiet")] : []),
      ...paragraphs(flagged, "flagged"),
    ];
  }

  /** @param {number} count */
  async #listGames(count) {
    const chosen = this.#chosen();
    const listing = ++this.#listing;
    const rows = await Promise.all(
      chosen.slice(0, count).map(([number, seat]) => this.#source.row(number, seat)),
    );
    if (listing !== this.#listing) return;
    const items = rows.map((row) => {
      const lines = [row.title, row.verdict, ...row.notes].filter(Boolean);
      const label = [holding("small", [labelOf(row)]), ...lines.map((it) => withText("span", it))];
      const open = () => this.#links.game(row.number, row.seat);
      return Object.assign(button(label, open), { name: String(row.number) });
    });
    const isEmpty = !(this.#data.games.length || this.#data.waiting?.length);
    const none = isEmpty ? "Finished games will be here." : "No game fits both.";
    keepingTheFocus(this.#list, items.length ? items : paragraphs([none]));
    this.#more.hidden = chosen.length <= count;
    this.#more.textContent = `Show more, of ${counted(chosen.length, "game")}`;
  }

  /** The number of each game that passes the filters, newest first, with the seat to see it from. */
  #chosen() {
    const { people, games, waiting = [] } = this.#data;
    const person = people.find(({ name }) => name === this.#person.value);
    const sorts = games.filter(({ name }) => !this.#game.value || name === this.#game.value);
    const numbers = new Set(sorts.flatMap(({ numbers }) => numbers));
    const everyones = [...numbers, ...(this.#game.value ? [] : waiting)].map((it) => [it, 0]);
    const own = person?.numbers.map((number, at) => [number, person.seats[at]]);
    return (own?.filter(([number]) => numbers.has(number)) ?? everyones).sort(
      (a, b) => b[0] - a[0],
    );
  }
}

/**
 * An open list would close if its options were replaced, so they are left alone if they can be.
 * @param {HTMLSelectElement} select
 * @param {string} all
 * @param {{name: string}[]} choices
 */
function offer(select, all, choices) {
  const [chosen, values] = [select.value, ["", ...choices.map(({ name }) => name)]];
  if (JSON.stringify([...select.options].map(({ value }) => value)) === JSON.stringify(values))
    return;
  select.replaceChildren(...values.map((value) => new Option(value || all, value)));
  select.value = values.includes(chosen) ? chosen : "";
}

/**
 * If one of its buttons had the focus, the new one with that name gets it.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
function keepingTheFocus(parent, children) {
  const name = parent.querySelector(":focus")?.getAttribute("name");
  parent.replaceChildren(...children);
  focusButton(parent, name);
}

/**
 * @param {HTMLElement} parent
 * @param {string | null | undefined} name
 */
export function focusButton(parent, name) {
  const buttons = name ? [...parent.querySelectorAll("button")] : [];
  buttons.find((each) => each.name === name)?.focus({ preventScroll: true });
}
