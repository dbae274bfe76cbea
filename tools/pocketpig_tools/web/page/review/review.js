/**
 * The review, for the page and for `review --html` alike. Python gives it every sentence.
 *
 * Its views are a stack, with the overview at the bottom. One that is covered stays as it was,
 * so going back keeps the reader's place.
 */

import { button, holding } from "../elements.js";
import { gameView } from "./game.js";
import { focusButton, OverviewView } from "./overview.js";
import { personView } from "./person.js";
import { retryView } from "./retry.js";

export class Review {
  #root;
  #scroller;
  #source;
  #editor;
  #overview;
  /** @type {import("./types.js").PersonsLine[]} */
  #people = [];
  /** @type {{view: HTMLElement, scroll: number, focus: Element | null}[]} */
  #covered = [];
  #view;
  #opening = 0;
  onOpen = () => {};
  back = () => this.backTo(this.depth - 1);
  /** @type {(error: Error) => void} */
  onError = reportError;

  /** @type {import("./types.js").Links} */
  links = {
    person: (name) =>
      this.#open(async () => {
        const line = this.#people.find((person) => person.name === name);
        if (!line) return [];
        const pictures = () => this.#source.pictures(name);
        const view = personView(line, await this.#source.person(name), pictures, this.links);
        view.append(...(this.#editor?.forPerson(line) ?? []));
        return [view];
      }),
    gamesOf: (name) => {
      this.backTo(0);
      this.#overview.showGamesOf(name);
    },
    game: (number, seat, at) =>
      this.#open(async () => {
        const game = await this.#source.game(number, seat);
        const view = gameView(game, this.links, at);
        view.append(...(this.#editor?.forGame(game) ?? []));
        return [view];
      }),
    retry: (retries) => this.#open(async () => [retryView(retries, this.links)]),
  };

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} scroller
   * @param {import("./types.js").Source} source
   * @param {import("./types.js").Editor} [editor]
   */
  constructor(root, scroller, source, editor) {
    this.#root = root;
    this.#scroller = scroller;
    this.#source = source;
    this.#editor = editor;
    this.#overview = new OverviewView(source, this.links);
    this.#view = this.#overview.element;
    root.replaceChildren(this.#view);
  }

  /** How many views are over the overview. */
  get depth() {
    return this.#covered.length;
  }

  /** It may be under other views, which stay as they are. @param {import("./types.js").Overview} data */
  show(data) {
    this.#people = data.people;
    return this.#overview.update(data, this.#editor?.forOverview() ?? []);
  }

  /** @param {number} depth */
  backTo(depth) {
    this.#opening++;
    const [place] = this.#covered.splice(Math.max(0, depth));
    if (!place) return;
    this.#change(place.view);
    this.#scroller.scrollTop = place.scroll;
    if (place.focus instanceof HTMLElement && place.focus.isConnected) {
      place.focus.focus({ preventScroll: true });
    } else {
      focusButton(place.view, place.focus?.getAttribute("name"));
    }
  }

  /** Only the last that was asked for opens. @param {() => Promise<Node[]>} make */
  async #open(make) {
    const opening = ++this.#opening;
    const content = await make().catch((error) => this.onError(error));
    if (opening !== this.#opening || !content?.length) return;
    const scroll = this.#scroller.scrollTop;
    this.#covered.push({ view: this.#view, scroll, focus: document.activeElement });
    this.#change(holding("div", [button("◀ Back", () => this.back(), "back"), ...content]));
    this.#scroller.scrollTop = 0;
    this.#view.querySelector("h3")?.focus({ preventScroll: true });
    this.onOpen();
  }

  /** @param {HTMLElement} view */
  #change(view) {
    this.#view = view;
    this.#root.replaceChildren(view);
    this.#root.dataset.depth = String(this.depth);
  }
}
