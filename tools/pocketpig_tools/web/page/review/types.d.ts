/** The plain data that `review/review.py` and `review/one_game.py` make, and the views draw. */

export interface Table {
  headings: string[];
  /** How many of the first columns are words, and not figures. */
  words: number;
  rows: (string | number)[][];
}

export interface Overview {
  people: PersonsLine[];
  explanation: string;
  flagged: string[];
  /** The numbers of the games of each sort, oldest first. */
  games: { name: string; numbers: number[] }[];
  /** The gadgets' own count, which only a log has. */
  own_record?: Table;
  /** Games that the page is still judging. */
  waiting?: number[];
}

export interface PersonsLine {
  name: string;
  /** As the games have it, so perhaps none. */
  given: string;
  games: number;
  wins: number;
  mistakes: string;
  head_to_head: string;
  /** Of their games, oldest first, and their seat in each. */
  numbers: number[];
  seats: number[];
}

export interface Person {
  habit: string;
  record: Table;
  accuracy: Table;
  trends: Trend[];
  luck: string;
  hints: string;
  retries: Retry[];
}

export interface Trend {
  words: string;
  dots: number[];
  /** Its two ends, or nothing if it could well be chance. */
  line: number[];
  highest: number;
  games: number;
}

/** The panels and the legend's symbols are SVG, with no text of a user's. */
export interface Picture {
  caption: string;
  panels: string[];
  legend: [symbol: string, meaning: string][];
}

export interface Row {
  number: number;
  seat: number;
  person: string;
  date: string;
  title: string;
  verdict: string;
  notes: string[];
}

export interface Game extends Row {
  figures: string[];
  explanation: string;
  /** In percent, before each step. */
  chances: number[];
  steps: Step[];
  /** Where each mistake was made, the worst first. */
  worst: number[];
  retries: Retry[];
  story: string[];
  names: { seat: number; name: string }[];
}

export interface Step {
  /** Its place on the chart. */
  at: number;
  standing?: string[];
  words?: string;
  /** These three are there if it was this person's decision. */
  grade?: "" | "slip" | "mistake" | "blunder";
  remark?: string;
  moves?: Move[];
}

export interface Move {
  words: string;
  chance: string;
  tags: string;
}

export interface Retry {
  number: number;
  seat: number;
  at: number;
  mistake: string;
  standing: string[];
  question: string;
  moves: (Move & { answer: string; is_best: boolean })[];
}

/** Where the views get the rest of their data. */
export interface Source {
  dice(): Promise<string[]>;
  person(name: string): Promise<Person>;
  pictures(name: string): Promise<Picture[]>;
  row(number: number, seat: number): Promise<Row>;
  game(number: number, seat: number): Promise<Game>;
}

/** What the page adds to each view, where games can be named and removed. */
export interface Editor {
  forOverview(): Node[];
  forPerson(person: PersonsLine): Node[];
  forGame(game: Game): Node[];
}

/** Where a view can lead. */
export interface Links {
  person(name: string): void;
  gamesOf(name: string): void;
  game(number: number, seat: number, at?: number): void;
  retry(retries: Retry[]): void;
}
