// A socket that carries a long message in pieces. pieces.py is its other end, and says why and how.

const PIECE = 2 ** 16
const MOST_UNCONFIRMED = 8
export const LONG = PIECE * MOST_UNCONFIRMED

export class Pieces {
  unsent = []
  unconfirmed = []

  constructor(socket, { onMessage, onProgress }) {
    Object.assign(this, { socket, onMessage, onProgress })
    socket.binaryType = "arraybuffer"
    socket.onmessage = ({ data }) => (data === "" ? this.confirmed() : this.receive(data))
  }

  send(message, onSent) {
    const size = message.byteLength
    this.unsent.push({ data: size > LONG ? `${size}` : message })
    const began = performance.now()
    for (let start = 0; size > LONG && start < size; start += PIECE) {
      const data = message.subarray(start, start + PIECE)
      this.unsent.push({ data, progress: { way: "sending", began, size, done: start + data.length } })
    }
    this.unsent.at(-1).onSent = onSent
    this.flush()
  }

  flush() {
    while (this.unsent.length && this.unconfirmed.length < MOST_UNCONFIRMED) {
      const { data, progress, onSent } = this.unsent.shift()
      if (progress) this.unconfirmed.push(progress)
      this.socket.send(data)
      onSent?.()
    }
  }

  confirmed() {
    this.onProgress(this.unconfirmed.shift())
    this.flush()
  }

  receive(data) {
    const { arriving } = this
    if (typeof data === "string") return (this.arriving = { way: "receiving", began: performance.now(), size: Number(data), done: 0, whole: new Uint8Array(Number(data)) })
    if (!arriving) return this.onMessage(data)
    arriving.whole.set(new Uint8Array(data), arriving.done)
    arriving.done += data.byteLength
    this.socket.send("")
    this.onProgress(arriving)
    if (arriving.done < arriving.size) return
    this.arriving = null
    this.onMessage(arriving.whole)
  }
}
