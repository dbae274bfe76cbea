/** The forms that name and remove games. Each change can be undone, until the next one. */

import { button, counted, holding, paragraphs, tidyName, withText } from "../elements.js";
import { folded } from "../review/parts.js";

/**
 * @typedef {import("./entry.js").Entry} Entry
 * @typedef {{entry: Entry, names: string[]}} Naming
 *
 * @typedef {object} Host
 * @property {(number: number) => Entry} entry As the views number it.
 * @property {() => Entry[]} entries
 * @property {() => string[]} people Everyone's name.
 * @property {() => string[]} playing The names that new games get.
 * @property {(namings: Naming[], playing: string[], said: string) => void} rename
 * @property {(entries: Entry[], said: string) => void} remove
 */

export class Editor {
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  forOverview() {
    const files = [...new Set(this.#host.entries().map(({ file }) => file))].filter(Boolean);
    /** @param {string} file */
    const remove = (file) => {
      const games = this.#host.entries().filter((entry) => entry.file === file);
      this.#host.remove(games, `Removed ${file}, with its ${counted(games.length, "game")}.`);
    };
    const buttons = () => files.map((file) => button(`Remove ${file}`, () => remove(file)));
    return files.length ? [folded("Opened logs", buttons)] : [];
  }

  /** @param {import("../review/types.js").PersonsLine} person */
  forPerson(person) {
    const seats = person.numbers.map((number, at) => ({
      entry: this.#host.entry(number),
      seat: person.seats[at],
    }));
    /** @param {string} name */
    const rename = (name) => {
      // Games that are still to be judged are not among theirs yet, but may have their name.
      const { entry, seat } = seats[0];
      /** @type {(other: Entry, at: number) => boolean} */
      const isTheirs = (other, at) =>
        person.given
          ? isSameName(other.names[at], person.given)
          : at === seat &&
            !other.names[at] &&
            hostOf(other) === hostOf(entry) &&
            hasSeat(other, at);
      const namings = this.#host
        .entries()
        .filter((other) => other.names.some((_, at) => isTheirs(other, at)))
        .map((other) => ({
          entry: other,
          names: other.names.map((old, at) => (isTheirs(other, at) ? name : old)),
        }));
      const playing = this.#playingAfter(namings).map((old) =>
        person.given && isSameName(old, person.given) ? name : old,
      );
      this.#host.rename(namings, playing, `${person.name} is now ${name || "unnamed"}.`);
    };
    const field = nameField("Name, in all of their games", person.given);
    const form = formOf([field], "Rename", (say) => {
      const name = tidyName(field.input.value);
      const others = this.#host.people().filter((other) => other !== person.name);
      const other = others.find((other) => isSameName(other, name));
      if (name === person.given) return;
      if (!other) return rename(name);
      const question = `There is a ${other} already. Are ${person.name} and ${other} one person?`;
      say(
        question,
        button("Yes, merge them", () => rename(other), "main"),
        button("No", () => say("")),
      );
    });
    return [form];
  }

  /** @param {import("../review/types.js").Game} game */
  forGame({ number, names }) {
    const entry = this.#host.entry(number);
    const fields = names.map(({ seat, name }) => nameField(`Player ${seat + 1}'s name`, name));
    const form = formOf(fields, "Save names", (say) => {
      const typed = fields.map(({ input }) => tidyName(input.value));
      const twice = typed.find((name, at) =>
        typed.slice(0, at).some((it) => name && isSameName(it, name)),
      );
      if (twice) return say(`${twice} is in two seats. Each person needs a name of their own.`);
      const bySeat = entry.names.map(
        (_, seat) => typed[names.findIndex((it) => it.seat === seat)] ?? "",
      );
      const namings = [{ entry, names: bySeat }];
      this.#host.rename(namings, this.#playingAfter(namings), `Game ${number} is named.`);
    });
    const remove = () => this.#host.remove([entry], `Removed game ${number}.`);
    const canBeNamed = entry.start.event === "start";
    return [...(canBeNamed ? [form] : []), button("Remove this game", remove)];
  }

  /**
   * A name that was wrong in the latest game here would be wrong in the next one too.
   * @param {Naming[]} namings
   */
  #playingAfter(namings) {
    const latest = this.#host
      .entries()
      .filter(({ file }) => !file)
      .at(-1);
    const naming = namings.find(({ entry }) => entry === latest);
    const seats = latest ? latest.names.flatMap((_, at) => (hasSeat(latest, at) ? [at] : [])) : [];
    return this.#host.playing().map((name, place) => {
      const isAsItWas =
        naming && place in seats && isSameName(name, naming.entry.names[seats[place]]);
      return isAsItWas ? naming.names[seats[place]] : name;
    });
  }
}

/**
 * @param {string} one
 * @param {string} other
 */
function isSameName(one, other) {
  return one.toLowerCase() === other.toLowerCase();
}

/** Whose game it is, for a seat with no name. @param {Entry} entry */
function hostOf({ names, file }) {
  return (names[0] || file).toLowerCase();
}

/**
 * Whether a person sat there.
 * @param {Entry} entry
 * @param {number} seat
 */
function hasSeat({ start }, seat) {
  return start.event === "start" && (start.seats ?? ["human", start.opponent])[seat] === "human";
}

/**
 * @param {string} words
 * @param {string} value
 */
function nameField(words, value) {
  const input = Object.assign(document.createElement("input"), { value, maxLength: 60 });
  return { input, label: holding("label", [words, input]) };
}

/**
 * @param {{label: HTMLElement}[]} fields
 * @param {string} action
 * @param {(say: (words: string, ...buttons: HTMLElement[]) => void) => void} onSubmit
 */
function formOf(fields, action, onSubmit) {
  const reply = Object.assign(holding("div", []), { role: "alert" });
  const form = holding("form", [
    ...fields.map(({ label }) => label),
    withText("button", action),
    reply,
  ]);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit((words, ...buttons) => {
      reply.replaceChildren(...paragraphs([words], "callout"), ...buttons);
      reply.scrollIntoView({ block: "nearest" });
      (buttons.at(-1) ?? form.querySelector("input"))?.focus({ preventScroll: true });
    });
  });
  return form;
}
