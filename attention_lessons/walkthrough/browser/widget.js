// The walk-through as an anywidget.
import { walkthrough } from "./walkthrough.js";

export default {
  /** @param {{model: import("./types").WidgetModel, el: HTMLElement}} widget */
  render({ model, el }) {
    walkthrough(el, model.get("settings"));
  },
};
