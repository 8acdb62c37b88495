// The tab's one line to Python. Events go out in order, and need not wait for earlier answers.
// The server forgets a tab when its socket closes, so each new socket starts from the last save
// and repeats the events since then. That way no event is lost, and none is applied twice.

import { LONG, Pieces } from "./pieces.js"

const MOST_WAITING = 200 // as in socket.py
const MOST_OVERLAPPING = 6 // moves on their way at once; further ones merge while they wait
const MOST_TRIES = 3 // for an event that goes out whole and is not answered, since it may be what stops the server
const REFUSED = [1008, 1009]
const NO_STEPS = ["probe", "refresh", "size", "page", "return", "entries", "storage"]
const decoder = new TextDecoder()

function encoded(event, content) {
  if (!content) return JSON.stringify(event)
  const [head, body] = [`${JSON.stringify(event)}\n`, content].map((part) => (typeof part === "string" ? new TextEncoder().encode(part) : new Uint8Array(part)))
  const message = new Uint8Array(head.length + body.length)
  message.set(head)
  message.set(body, head.length)
  return message
}

export class Connection {
  unsaved = []
  inFlight = []
  queue = []
  failures = 0

  // The tab gives the events that start a socket, and hears of each reply and change of state.
  constructor(url, tab) {
    Object.assign(this, { url, tab })
    for (const type of ["online", "focus"]) addEventListener(type, () => this.retry && this.connect())
    this.connect()
  }

  get idle() {
    return [...this.inFlight, ...this.queue].every(({ event }) => event.type === "probe")
  }

  // Whether the wait is for the line, and not for Python.
  get isInTransit() {
    return this.socket.readyState !== WebSocket.OPEN || this.pieces.unconfirmed.length > 0 || Boolean(this.pieces.arriving)
  }

  // Whether anything that the learner did is still without its answer.
  get hasSteps() {
    return [...this.unsaved, ...this.inFlight, ...this.queue].some(({ opening, event }) => !opening && !NO_STEPS.includes(event.type))
  }

  // A passing event is one position of a drag, which a later one may replace.
  send(event, { content, passing } = {}) {
    if (this.queue.at(-1)?.event.type === "probe") this.queue.pop()
    const last = this.queue.at(-1)
    if (passing && last?.passing && last.event.type === event.type && last.event.name === event.name) {
      if (event.type === "pan") event = { ...event, x: event.x + last.event.x, y: event.y + last.event.y }
      this.queue.pop()
    }
    this.queue.push({ event, content, passing, tries: 0 })
    this.flush()
  }

  flush() {
    while (this.queue.length && this.socket.readyState === WebSocket.OPEN) {
      const { event, content, passing } = this.queue[0]
      if (this.inFlight.length >= (event.type === "probe" ? 1 : passing ? MOST_OVERLAPPING : MOST_WAITING)) break
      if (content && this.inFlight.some(({ isLong }) => isLong)) break
      const message = encoded(event, content)
      const entry = Object.assign(this.queue.shift(), { isLong: message.byteLength > LONG })
      this.inFlight.push(entry)
      this.pieces.send(message, () => entry.tries++)
    }
    this.tab.waiting(!this.idle)
  }

  receive(reply) {
    const answered = this.inFlight.splice(0, reply.answered).map((entry) => ({ ...entry, tries: 0 }))
    this.unsaved = reply.save ? [] : [...this.unsaved, ...answered]
    this.failures = 0
    this.tab.receive(reply)
    this.flush()
  }

  connect() {
    this.retry = clearTimeout(this.retry)
    const socket = (this.socket = new WebSocket(this.url))
    this.pieces = new Pieces(socket, { onMessage: (data) => this.receive(JSON.parse(decoder.decode(data))), onProgress: (progress) => this.tab.advanced(progress) })
    socket.onopen = () => {
      this.queue.unshift(...this.tab.opening().map((entry) => ({ ...entry, opening: true })))
      this.flush()
    }
    socket.onclose = ({ code }) => {
      const kept = this.inFlight.filter(({ opening, tries }) => opening || (!REFUSED.includes(code) && tries < MOST_TRIES))
      if (kept.length < this.inFlight.length) this.tab.refused()
      this.queue = [...this.unsaved, ...kept, ...this.queue].filter(({ opening, event }) => !opening && event.type !== "probe")
      this.unsaved = []
      this.inFlight = []
      if (++this.failures > 2) this.tab.offline()
      this.retry = setTimeout(() => this.connect(), Math.min(100 * 2 ** this.failures, 2000))
    }
  }
}
