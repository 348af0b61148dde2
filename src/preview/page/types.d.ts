// What `src/preview/view.rs` sends. Lengths are millimetres.

/** The corners of a closed line. */
export type Contour = [number, number][];

export interface Picture {
  id: string;
  width: number;
  height: number;
  bleed: number;
  cut: Contour[];
  safe: Contour[];
}

export interface Piece {
  key: string;
  component: string;
  name: string;
  copies: number;
  fields: [string, string][];
  faces: Picture[];
  is_stale: boolean;
}

export interface Sheet {
  caption: string;
  picture: Picture;
}

export interface Figures {
  title: string;
  charts: { title: string; bars: [string, number][] }[];
  tables: [string, string[][]][];
}

export interface Diagnostic {
  severity: "error" | "warning" | "advice";
  code: string;
  message: string;
  place: string | null;
  line: string | null;
  notes: string[];
  pieces: string[];
}

export interface Game {
  name: string;
  title: string;
  is_stale: boolean;
  diagnostics: Diagnostic[];
  advice: Diagnostic[];
  pieces: Piece[];
  sheets: Sheet[];
  stats: Figures[];
  /** Only `edit` sends any. */
  lists: CardList[];
}

export interface State {
  version: string;
  edit: { serial: number; undo: string | null; redo: string | null } | null;
  games: Game[];
}

// What `src/edit` sends and takes.

export interface Column {
  field: string;
  kind: "text" | "integer" | "number" | "boolean" | "list" | "any";
  choices: string[];
  min: number | null;
  max: number | null;
  art: { prefix: string; suffix: string } | null;
  lock: string | null;
}

export interface Row {
  key: string;
  name: string;
  stamp: string;
  cells: string[];
  implied: Record<string, string>;
  lock: string | null;
}

export interface CardList {
  component: string;
  columns: Column[];
  rows: Row[];
  lock: string | null;
}

/** A left, a top, a width and a height. */
export type Box = [number, number, number, number];

export interface Part {
  index: number;
  stamp: string;
  name: string;
  words: string;
  place: string;
  bounds: Box;
  matrix: number[];
  is_in_flow: boolean;
  can_resize: [boolean, boolean];
  picture: Box | null;
  font_size: number;
  styles: Record<string, string>;
  from_tera: Record<string, string>;
}

export interface Layout {
  template: string;
  is_built_in: boolean;
  parts: Part[];
}

export interface Words {
  icons: string[];
  keywords: string[];
  fonts: string[];
}

export interface OfferedFile {
  name: string;
  address: string;
}

/** A card's key, and the stamp of its row as the page saw it. */
export interface SeenCard {
  card: string;
  stamp: string;
}

export interface CellEdit extends SeenCard {
  field: string;
  was: string;
  text: string;
}

export interface Face {
  card: string;
  side: number;
}

export type PartChange =
  | { kind: "place"; by: number[] }
  | { kind: "style"; property: string; value: string }
  | { kind: "focus"; at: number[] }
  | { kind: "remove" };

export type PartContent =
  | { kind: "text" | "art"; field: string }
  | { kind: "picture"; name: string }
  | { kind: "rectangle" };

export type Operation =
  | { kind: "cards"; component: string; set: CellEdit[]; add: Record<string, string>[] }
  | { kind: "duplicate" | "delete"; cards: SeenCard[] }
  | { kind: "picture"; card: string; field?: string; name: string; data: string }
  | { kind: "part"; face: Face; part: { index: number; stamp: string }; change: PartChange }
  | { kind: "new_part"; face: Face; content: PartContent }
  | { kind: "new_deck"; name: string };
