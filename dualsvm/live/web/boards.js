// Turns the pointer on a board or a sheet into events. Python decides what they do.

import { pixel } from "./overlay.js"

const SLOP = 4 // pixels that a press may wander and still be a click

function nearest(pixels, { x, y }, reach) {
  const distance = ([, [left, top]]) => Math.max(Math.abs(left - x), Math.abs(top - y))
  return Object.entries(pixels ?? {}).filter((entry) => distance(entry) <= reach).sort((a, b) => distance(a) - distance(b))[0]
}

const metaOf = (board) => board.figure?.layout.meta ?? {}
const markerAt = (board, at, pointer) => nearest(metaOf(board).grabs, at, metaOf(board).radii?.[pointer])?.[1]

export function listenToBoards(tab) {
  const { root, overlay } = tab
  const takes = (board, { type }) => board.matches(".board") || ["down", "move", "up"].includes(type) // a sheet has no camera
  const emit = (board, event, passing) => takes(board, event) && tab.send({ name: board.dataset.figure, ...event }, { passing })
  const boardOf = (event) => event.target.closest?.(".board, .sheet")
  const panning = () => root.querySelector('[data-tool="pan"]')
  let gesture, pinch

  function end() {
    if (gesture?.kind === "drag") emit(gesture.board, { type: "up" })
    overlay.putDown()
    gesture = null
  }

  function leave() {
    tab.hover = null
    overlay.showProbe("")
    overlay.light([])
  }

  root.addEventListener("pointerdown", (event) => {
    const board = boardOf(event)
    if (!board || event.isSpent) return
    if (!event.isPrimary) return end()
    document.activeElement?.blur() // so that a typed value arrives before the press
    const at = pixel(board, event)
    if (event.button === 2) return emit(board, { type: "erase", ...at })
    const touch = event.pointerType === "touch"
    const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey
    const press = { type: "down", ...at, touch, modified }
    const marker = markerAt(board, at, touch ? "touch" : "mouse")
    // A finger on empty space may be about to scroll the page, so it acts only when lifted.
    const kind = event.button === 1 || panning() ? "pan" : touch && !marker ? "tap" : "drag"
    gesture = { board, kind, press, marker, last: at }
    if (kind === "drag") emit(board, press)
    board.setPointerCapture(event.pointerId)
    leave()
  })

  root.addEventListener("pointermove", (event) => {
    const board = gesture?.board ?? boardOf(event)
    if (!board || pinch) return
    const at = pixel(board, event)
    if (!gesture) {
      board.style.cursor = markerAt(board, at, "mouse") ? "grab" : ""
      overlay.light(nearest(metaOf(board).points, at, metaOf(board).radii?.mouse)?.slice(0, 1) ?? [], true)
      tab.hover = { ...at, board }
      if (board.dataset.solved && !event.buttons) emit(board, { type: "probe", ...at })
      return
    }
    const [right, down] = [at.x - gesture.press.x, at.y - gesture.press.y]
    gesture.moved ||= Math.hypot(right, down) > SLOP
    if (!gesture.moved) return
    if (gesture.kind === "pan") emit(board, { type: "pan", x: at.x - gesture.last.x, y: at.y - gesture.last.y }, true)
    if (gesture.kind === "drag") emit(board, { type: "move", ...at }, true)
    if (gesture.kind === "drag" && gesture.marker && board.matches(".board") && (tab.holding || !tab.connection.idle)) {
      if (!overlay.ghost.firstChild) overlay.pickUp(board, gesture.marker)
      overlay.carry(board, gesture.marker[0] + right, gesture.marker[1] + down)
    }
    gesture.last = at
  })

  root.addEventListener("pointerup", () => {
    if (gesture?.kind === "tap" && !gesture.moved) {
      emit(gesture.board, gesture.press)
      gesture.kind = "drag"
    }
    end()
  })
  root.addEventListener("pointercancel", end)
  root.addEventListener("pointerout", (event) => boardOf(event) === event.relatedTarget?.closest(".board, .sheet") || leave())
  root.addEventListener("pointerover", (event) => {
    const term = event.target.closest("[data-points]")
    if (!boardOf(event)) overlay.light(term?.dataset.points.split(" ") ?? [])
  })
  for (const type of ["contextmenu", "mousedown"]) root.addEventListener(type, (event) => boardOf(event) && event.preventDefault())

  function onTouch(event) {
    const board = boardOf(event)
    if (!board) return
    const before = pinch
    pinch = null
    if (event.touches.length === 2) {
      const [a, b] = [...event.touches].map((finger) => pixel(board, finger))
      pinch = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.max(20, Math.hypot(a.x - b.x, a.y - b.y)) }
      if (before) {
        emit(board, { type: "pan", x: pinch.x - before.x, y: pinch.y - before.y })
        emit(board, { type: "zoom", x: pinch.x, y: pinch.y, factor: pinch.span / before.span })
      }
    }
    if (event.cancelable && (pinch || (gesture && gesture.kind !== "tap"))) event.preventDefault()
  }
  for (const type of ["touchstart", "touchmove", "touchend"]) root.addEventListener(type, onTouch, { passive: false })

  function onWheel(event) {
    const board = boardOf(event)
    if (!board || !(event.ctrlKey || event.metaKey || panning())) return
    event.preventDefault()
    const turn = Math.max(-30, Math.min(30, event.deltaY))
    emit(board, { type: "zoom", ...pixel(board, event), factor: Math.exp(-turn / 120) })
  }
  root.addEventListener("wheel", onWheel, { passive: false })

  document.addEventListener("keydown", (event) => {
    if (!root.querySelector("[data-tool]") || event.target.matches("input[type=text], textarea")) return
    const key = event.key.toLowerCase()
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      tab.send({ type: key === "y" || event.shiftKey ? "redo" : "undo" })
      event.preventDefault()
    } else if (tab.hover && (key === "delete" || key === "backspace")) {
      emit(tab.hover.board, { type: "erase", x: tab.hover.x, y: tab.hover.y })
    }
  })
}
