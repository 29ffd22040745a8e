/** One direction of the recurrent layer, as base64 of little-endian float32. */
export interface Reader {
  weight_ih: string;
  weight_hh: string;
  bias_ih: string;
  bias_hh: string;
}

/** What ../portable.py makes of a trained model. */
export interface Portable {
  language: "en" | "zh";
  cell: "lstm" | "gru";
  tokens: string[];
  labels: string[];
  embedding: string;
  readers: Reader[];
  output: { weight: string; bias: string };
}

/** A reader's gates, candidate, memory and state at one token, in that order. */
export type Step = Record<string, Float32Array>;

/** Every tensor of one sentence. Arrays over time include the padding, except `passes`. */
export interface Trace {
  tokens: string[];
  length: number;
  ids: number[];
  vectors: Float32Array[];
  passes: Step[][];
  states: number[][];
  query: number[];
  scores: number[];
  weights: number[];
  context: number[];
  logits: number[];
  probabilities: number[];
}

export type Words = Record<string, string>;

export interface Settings {
  model: Portable;
  presets: string[];
  words: Words;
  /** By stage. A name that starts with "masked " applies while padding is masked. */
  code: Record<string, string>;
}

export interface WidgetModel {
  // biome-ignore lint/suspicious/noExplicitAny: Python decides
  get(name: string): any;
  send(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
}
