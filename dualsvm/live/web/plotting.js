// Hands Python's figures to Plotly, in the colours of the theme.

const NOT_COLOURS = ["x", "y", "z", "text", "meta", "name"]

export function coloured(value, palette) {
  if (typeof value === "string") return value.startsWith("--") ? palette(value) : value
  if (typeof value !== "object" || value === null) return value
  if (Array.isArray(value)) return value.map((item) => coloured(item, palette))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, NOT_COLOURS.includes(key) ? item : coloured(item, palette)]))
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b)
const isRecord = (value) => value?.constructor === Object
const shapeOf = (item) => Object.entries(item).map(([key, value]) => [key, isRecord(value) ? shapeOf(value) : Array.isArray(value)])

// What a figure must keep for it to be updated in place.
const outline = ({ data, layout: { meta, ...rest } }) => [rest, data.map((trace) => [trace.mode, trace.fill, shapeOf(trace)])]
const isPlain = ({ data, layout }) => layout.xaxis?.range && layout.yaxis?.range && !layout.showlegend && data.every(({ type }) => type === "scatter")

export function plot(element, given, palette, [width, height]) {
  const figure = { ...given, layout: { ...given.layout, width, height, paper: palette("--paper") } }
  const before = element.figure
  element.figure = figure
  if (before && isPlain(figure) && same(outline(before), outline(figure)) && element.querySelector(".scatterlayer")) {
    figure.data.forEach((trace, at) => same(before.data[at], trace) || redraw(element, at, coloured(trace, palette)))
  } else if (!same(before, figure)) {
    const { data, layout } = coloured(figure, palette)
    Plotly.react(element, data, layout, { staticPlot: true })
  }
  if (figure.layout.meta?.solved) element.dataset.solved = JSON.stringify(figure.layout.meta.solved)
  else delete element.dataset.solved
}

function assign(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (isRecord(value)) assign((target[key] ??= {}), value)
    else target[key] = value
  }
}

// Plotly.react and Plotly.animate work out every trace's defaults again, which takes most of their
// time. This has the trace's own module draw it. tests/browser/test_drawing.py checks the result.
function redraw(element, at, trace) {
  const full = element._fullData[at]
  assign(element.data[at], trace)
  assign(full, { ...trace, _length: trace.x.length })
  const points = (element.calcdata[at] = full._module.calc(element, full))
  Object.assign(points[0], { t: {}, trace: full })
  const subplot = element._fullLayout._plots.xy
  full._module.plot(element, subplot, [points], subplot.plot.select(".scatterlayer"), { duration: 0 })
}

// Return a function from a CSS variable to its colour.
export function readPalette(root) {
  const style = getComputedStyle(root)
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number)
  root.classList.toggle("dark", red + green + blue > 384)
  const known = {}
  return (name) => (known[name] ??= style.getPropertyValue(name).trim() || name)
}
