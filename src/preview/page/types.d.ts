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
}

export interface State {
  version: string;
  games: Game[];
}
