// Draws a frame's figures at the size of their elements, and tells Python the size of its boards.

import { plot } from "./plotting.js"

export class Figures {
  sizes = {} // of each view's boards, and of its sheet
  measured = new WeakMap()

  constructor(tab) {
    this.tab = tab
    this.resizing = new ResizeObserver((entries) => this.resized(entries))
  }

  measureAgain() {
    this.measured = new WeakMap()
  }

  draw() {
    const { view, figures } = this.tab.frame
    const plots = [...this.tab.content.querySelectorAll(".plot")]
    for (const target of plots.filter((target) => !this.measured.has(target))) {
      this.measured.set(target, [target.clientWidth, target.clientHeight])
      this.resizing.observe(target)
    }
    const drawable = plots.filter((target) => figures[target.dataset.figure] && this.measured.get(target)[0])
    // Python lays boards and sheets out for their size in pixels. Ask for the right one, once, before drawing.
    const laidOutFor = (target) => figures[target.dataset.figure].layout.meta?.size
    const isSheet = (target) => target.matches(".sheet")
    const sized = { [view]: drawable.find((target) => laidOutFor(target) && !isSheet(target)), [`${view} sheet`]: drawable.find(isSheet) }
    let isWrong = false
    for (const [name, target] of Object.entries(sized)) {
      const size = target && this.measured.get(target)
      if (!target || `${size}` === `${this.sizes[name]}`) continue
      this.sizes[name] = size
      this.tab.send({ type: "size", name, x: size[0], y: size[1] }, { passing: true })
      isWrong ||= `${size}` !== `${laidOutFor(target)}`
    }
    if (isWrong || !window.Plotly) return
    for (const target of drawable) plot(target, figures[target.dataset.figure], this.tab.palette, this.measured.get(target))
  }

  resized(entries) {
    const changed = entries.filter(({ target }) => `${this.measured.get(target)}` !== `${[target.clientWidth, target.clientHeight]}`)
    for (const { target } of changed) target.isConnected ? this.measured.delete(target) : this.resizing.unobserve(target)
    if (changed.some(({ target }) => target.isConnected)) this.tab.paint()
  }
}
