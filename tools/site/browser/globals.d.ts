// What the libraries' script tags and the builder put on the window.
import "clipboard";
import type Library from "minisearch";
import type Viewer from "photoswipe";
import type { RevealApi, RevealPluginFactory } from "reveal.js";

declare global {
  const MiniSearch: typeof Library;
  const PhotoSwipe: typeof Viewer;
  const Reveal: RevealApi;
  const RevealNotes: RevealPluginFactory;
  interface Window {
    // biome-ignore lint/suspicious/noExplicitAny: MathJax replaces its settings with itself
    MathJax?: any;
    deckSettled: () => Promise<void>; // for whoever drives a deck from a script
    keyboards: {
      kinds: string[];
      steps: number;
      tokens: string[];
      sounds: Record<string, string[]>;
      tensors: Record<string, string>;
    };
    searchEntries: {
      page: string;
      heading: string;
      url: string;
      text: string;
      defines: string[];
      translates: string[];
      bold: string[];
      weight: number;
    }[];
  }
}
