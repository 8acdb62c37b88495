// The tab's one line to Python. Events go out in order, and need not wait for earlier answers.
// The server forgets a tab when its socket closes, so each new socket starts from the last save
// and repeats the events since then. That way no event is lost, and none is applied twice.

const MOST_OVERLAPPING = 6 // moves on their way at once; further ones merge while they wait
const MOST_TRIES = 3
const REFUSED = [1008, 1009]
const NO_STEPS = ["probe", "refresh", "size", "page", "return", "entries", "storage"]
const decoder = new TextDecoder()

function withContent(event, content) {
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
      if (this.inFlight.length >= (event.type === "probe" ? 1 : passing ? MOST_OVERLAPPING : Infinity)) break
      this.queue[0].tries++
      this.inFlight.push(this.queue.shift())
      this.socket.send(content ? withContent(event, content) : JSON.stringify(event))
    }
    this.tab.waiting(!this.idle)
  }

  connect() {
    this.retry = clearTimeout(this.retry)
    const socket = (this.socket = new WebSocket(this.url))
    socket.binaryType = "arraybuffer"
    socket.onopen = () => {
      this.queue.unshift(...this.tab.opening().map((entry) => ({ ...entry, opening: true })))
      this.flush()
    }
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(decoder.decode(data))
      const answered = this.inFlight.splice(0, reply.answered).map((entry) => ({ ...entry, tries: 0 }))
      this.unsaved = reply.save ? [] : [...this.unsaved, ...answered]
      this.failures = 0
      this.tab.receive(reply)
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
