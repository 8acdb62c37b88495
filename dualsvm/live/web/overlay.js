// What is drawn over the page without asking Python: lit points, the marker in hand, and notes.

export const element = (className, properties, tag = "div") => Object.assign(document.createElement(tag), { className, ...properties })

// Large type magnifies the whole app, so its pixels are not always the screen's.
function frameOf(board) {
  const { left, top, width } = board.getBoundingClientRect()
  return { left, top, scale: width / board.offsetWidth }
}

export function pixel(board, { clientX, clientY }) {
  const { left, top, scale } = frameOf(board)
  return { x: (clientX - left) / scale, y: (clientY - top) / scale }
}

function moveTo(node, board, x, y) {
  const { left, top, scale } = frameOf(board)
  node.style.translate = `${left / scale + x}px ${top / scale + y}px`
  return node
}

export class Overlay {
  constructor(root) {
    this.root = root
    this.rings = element("")
    this.ghost = element("ghost")
    this.probe = element("probe", { hidden: true })
    this.toast = element("toast", { role: "alert", onclick: () => this.tell("") })
    this.status = element("status", { role: "status" })
    root.append(this.rings, this.ghost, this.probe, this.toast, this.status)
    addEventListener("scroll", () => this.light([]), true)
  }

  // Ring these points on every board and, for a point on a board, light its terms in the text.
  light(points, inText = false) {
    if (!points.length && !this.lit) return
    this.lit = points.length > 0
    const rings = [...this.root.querySelectorAll(".plot")].flatMap((plot) => {
      const pixels = points.map((n) => plot.figure?.layout.meta?.points?.[n]).filter(Boolean)
      const inView = ([x, y]) => x > 0 && y > 0 && x < plot.offsetWidth && y < plot.offsetHeight
      return pixels.filter(inView).map(([x, y]) => moveTo(element("ring"), plot, x, y))
    })
    this.rings.replaceChildren(...rings)
    for (const term of this.root.querySelectorAll(".lit")) term.classList.remove("lit")
    if (inText && points.length) for (const term of this.root.querySelectorAll(`[data-points~="${points[0]}"]`)) term.classList.add("lit")
  }

  // Copy the marks drawn at a pixel, so that they can follow the pointer at once.
  pickUp(board, [x, y]) {
    const isHere = (mark) => {
      const { e, f } = mark.getCTM()
      return Math.hypot(e - x, f - y) < 2
    }
    const marks = [...board.querySelectorAll(".scatterlayer .point")].filter(isHere)
    this.ghost.innerHTML = `<svg>${marks.map((mark) => mark.outerHTML.replace(/transform="[^"]*"/, "")).join("")}</svg>`
  }

  carry(board, x, y) {
    moveTo(this.ghost, board, x, y)
  }

  putDown() {
    this.ghost.replaceChildren()
  }

  showProbe(html, at) {
    this.probe.hidden = !(html && at)
    if (this.probe.hidden) return
    this.probe.innerHTML = html
    const { left, scale } = frameOf(at.board)
    moveTo(this.probe, at.board, Math.min(at.x + 16, (innerWidth - left) / scale - this.probe.offsetWidth - 8), at.y + 18)
  }

  showProgress(words, done, size) {
    if (this.status.querySelector("progress")?.ariaLabel !== words) {
      this.status.replaceChildren(words, element("", { ariaLabel: words }, "progress"), element("small", { ariaHidden: true }))
    }
    const [bar, count] = this.status.children
    bar.value = done / size
    count.textContent = `${(done / 1e6).toFixed(1)} / ${(size / 1e6).toFixed(1)} MB`
  }

  tell(html, isBad = false) {
    this.toast.innerHTML = html
    this.toast.classList.toggle("bad", isBad)
    this.toldAt = performance.now()
    clearTimeout(this.fading)
    if (html) this.fading = setTimeout(() => this.tell(""), isBad ? 12000 : 3000 + 50 * this.toast.textContent.length)
  }
}
