/** The review's charts. Their lines stretch to any width, and their labels stay text. */

import { holding } from "../elements.js";
import { gradeMark } from "./parts.js";

const SVG = "http://www.w3.org/2000/svg";
const NEAR_A_MARK_PX = 14;

/**
 * The chance of winning through a game, with a mark at each mistake.
 * @param {import("./types.js").Game} game
 * @param {(at: number) => void} onTap
 */
export function chanceChart({ chances, steps }, onTap) {
  const last = chances.length - 1;
  const mistakes = steps.filter((step) => step.grade);
  const marks = mistakes.map(({ at, grade }) =>
    placed(gradeMark(grade ?? ""), at / last, chances[at] / 100),
  );
  const cursor = holding("span", [], "cursor");
  const line = lineThrough(chances.map((chance, at) => [at / last, chance / 100]));
  const plot = holding("div", [line, cursor, ...marks], "plot chances");
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    /** @param {number} at */
    const distance = (at) => Math.abs(left + (width * at) / last - clientX);
    /** @param {{at: number}[]} some */
    const nearest = (some) => some.map(({ at }) => at).sort((a, b) => distance(a) - distance(b))[0];
    const mistake = nearest(mistakes);
    onTap(distance(mistake) < NEAR_A_MARK_PX ? mistake : nearest(steps));
  });
  const grades = [
    ["slip", "slip"],
    ["mistake", "mistake, from 1%"],
    ["blunder", "blunder, from 5%"],
  ].map(([grade, words]) => holding("span", [gradeMark(grade), ` ${words}`]));
  const caption = ["Your chance of winning, move by move. ", ...(marks.length ? grades : [])];
  return {
    element: figureOf(plot, ["100%", "50%", "0%"], caption),
    plot,
    /** @param {number} at */
    point(at) {
      cursor.style.left = `${(100 * Math.min(at, last)) / last}%`;
    },
  };
}

/** The cost of mistakes, game after game. @param {import("./types.js").Trend} trend */
export function trendChart({ dots, line, highest, games }) {
  const spots = dots.map((cost, at) =>
    placed(holding("span", [], "dot"), at / Math.max(1, dots.length - 1), cost / highest),
  );
  const fitted = lineThrough(line.map((cost, end) => [end, cost / highest]));
  const plot = holding("div", [fitted, ...spots], "plot");
  const caption = `Percentage points given up, from the first finished game to the latest, of ${games}.`;
  return figureOf(plot, [String(highest), "0"], [caption]);
}

/**
 * @param {HTMLElement} plot
 * @param {string[]} scale From the top down.
 * @param {(Node | string)[]} caption
 */
function figureOf(plot, scale, caption) {
  const labels = scale.map((label) => holding("span", [label]));
  return holding("figure", [holding("div", labels, "scale"), plot, holding("figcaption", caption)]);
}

/** Each is a share of the way across, and of the way up. @param {number[][]} points */
function lineThrough(points) {
  const [svg, line] = ["svg", "polyline"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 1 1");
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("points", points.map(([across, up]) => `${across},${1 - up}`).join(" "));
  svg.append(line);
  return svg;
}

/**
 * @param {HTMLElement} element
 * @param {number} across
 * @param {number} up
 */
function placed(element, across, up) {
  Object.assign(element.style, { left: `${100 * across}%`, top: `${100 * (1 - up)}%` });
  return element;
}
