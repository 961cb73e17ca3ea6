/** @import {Connection} from "../connection.mjs" */
/** @typedef {{points: {customdata: string}[]}} PlotlyClick */
import { say } from "../../link/catalogue.mjs";
import { aside, element, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { clock, day } from "../parts/format.mjs";
import { refresher } from "../parts/throttle.mjs";

/** @type {Promise<any> | undefined} */
let loading;

/** Plotly is large, so only this page loads it. It is undefined if that failed, and is then tried again. */
function plotly() {
  return (loading ??= new Promise((resolve) => {
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    const onerror = () => resolve((loading = undefined));
    document.head.append(element("script", { src: "plotly.min.js", onload, onerror }));
  }));
}

/** @type {HTMLElement | undefined} Plotly holds on to a chart until it is purged. */
let last;
/** Draws the chart on show again: Plotly takes its colours once, and knows nothing of the page's theme. */
let redrawLast = () => {};
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => last?.isConnected && redrawLast());

const TICK_WIDTH = 120; // pixels for one label of the time axis

/** @param {{at: number, session: string}} tick */
const tickText = ({ at, session }) => (session ? `${session}<br>${day(at)}` : clock(new Date(at)));

/**
 * The report's chart. A click on a point opens its entry.
 * @param {Connection} connection
 * @param {() => object} scope  the character and the session that are chosen
 */
export function momentumChart(connection, scope) {
  const ariaLabel = say("Chart of each character's momentum. The log below holds the same entries.");
  /** @type {HTMLElement & {on?: (name: string, listener: (click: PlotlyClick) => void) => void}} */
  const plot = element("div", { className: "chart", role: "img", ariaLabel });
  const zoom = element("span", "keys", " ", say("Drag to zoom; double-click to go back."));
  const dotted = connection.gm && " Dotted lines are the scores as announced, before a correction.";
  const hint = aside(say("A point opens its entry."), dotted, zoom);
  const root = panel("", plot, hint);

  async function draw() {
    const asked = JSON.stringify(scope());
    const [figure, Plotly] = await Promise.all([connection.query("chart", scope()), plotly()]);
    if (!Plotly) return plot.replaceChildren(aside(say("The chart could not be loaded. Open this page again to retry.")));
    if (!root.isConnected || asked !== JSON.stringify(scope()) || connection.status.state !== "connected") return;
    root.hidden = !figure?.data.length;
    if (!figure || root.hidden) return;
    const { color, fontFamily } = getComputedStyle(hint);
    const dragmode = matchMedia("(hover: hover)").matches && "zoom"; // a finger has to be able to scroll past it
    const font = { ...figure.layout.font, color, family: fontFamily };
    /** @type {{x: number, at: number, session: string}[]} */
    const all = figure.layout.meta.ticks;
    const every = Math.ceil((all.length * TICK_WIDTH) / plot.clientWidth);
    const ticks = all.filter((_, index) => index % every === 0);
    const xaxis = { ...figure.layout.xaxis, tickvals: ticks.map(({ x }) => x), ticktext: ticks.map(tickText) };
    const isFirst = last !== plot;
    if (isFirst) plot.replaceChildren();
    if (isFirst && last) Plotly.purge(last);
    last = plot;
    await Plotly.react(plot, {
      ...figure,
      layout: { ...figure.layout, font, xaxis, dragmode, uirevision: asked },
      config: { ...figure.config, showTips: false },
    });
    if (!isFirst) return;
    plot.on?.("plotly_click", ({ points: [{ customdata }] }) =>
      openEntry(connection, connection.gm ? `#${customdata}` : customdata),
    );
  }
  const refresh = (redrawLast = refresher(draw));
  return { root, refresh };
}
