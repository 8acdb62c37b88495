// The learner's work in this browser. Python writes it and reads it; here it is only put away.
//
//   entries   answers and progress, which every tab shares
//   boards    each under a key that it keeps through its edits, with its points in `chunks`
//   the note  this tab's own settings and board, in sessionStorage
//
// A tab replaces only the version that it last saw. Where another tab got there first, both are kept.

import { contents, Database, done } from "./database.js"

const MOST_LOOKED_AT = 30 // examples and links that were never worked on. No other board is dropped
const NOTE = "dualsvm tab"

const newKey = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("")
const chunkNames = ({ points, test }) => `${points.chunks} ${test?.chunks}`
const slotOf = ({ shelved, digest, board }) => (shelved ? digest : board.id)
const newestFirst = (records) => records.sort((a, b) => b.time - a.time)
const withoutNulls = (entries) => Object.fromEntries(Object.entries(entries).filter(([, text]) => text !== null))

// A browser may refuse even sessionStorage.
function tabNote(note) {
  try {
    if (note) sessionStorage.setItem(NOTE, JSON.stringify(note))
    return JSON.parse(sessionStorage.getItem(NOTE)) ?? {}
  } catch {
    return {}
  }
}

// Write a board under its key or, if another version is there, beside that one. Return the key.
async function put({ boards, chunks }, key, { chunks: points, base, adopted, shelved, ...record }) {
  let stored = await done(boards.get(key))
  if (stored && stored.digest !== base && stored.digest !== record.digest) {
    stored = (await done(boards.getAll())).find(({ digest }) => digest === record.digest)
    key = stored?.key ?? newKey()
  }
  boards.put({ ...stored, ...record, key }, key)
  if (!stored || chunkNames(stored.board) !== chunkNames(record.board)) chunks.put(points, key)
  return key
}

const remove = ({ boards, chunks }, records) => records.forEach(({ key }) => [boards, chunks].forEach((store) => store.delete(key)))

export class Storage {
  format = null
  entries = {} // as Python has them
  unwritten = {} // the text that each entry had, while its new one is not yet stored
  record = null // the board on the screen, with its chunks
  unstored = new Map() // the boards that could not be written, to be tried again
  failed = false

  // The tab hears when storing fails or works again, when another tab writes, and when one forgets.
  constructor(name, tab) {
    Object.assign(this, { tab, database: new Database(name), channel: new BroadcastChannel(name) })
    this.note = { moved: {}, ...tabNote() } // `moved` has the new key of each board that had to move
    this.channel.onmessage = () => tab.catchUp()
  }

  get key() {
    return this.record && this.keyOf(this.record.board.id)
  }

  keyOf(id) {
    return this.note.moved[id] ?? id
  }

  // What a new socket starts from.
  get work() {
    const { format, entries, record, note } = this
    return format && { format, entries, tab: note.settings, board: record && { ...record.board, id: this.key }, chunks: record?.chunks, digest: record?.digest }
  }

  // Take up the board that the address names, or else this tab's last one, or else the newest.
  async open(id, isReturn) {
    try {
      const { format, forgotten, ...entries } = await this.database.use("readonly", (stores) => contents(stores.entries))
      if (this.note.forgotten !== forgotten) this.note = { moved: {}, forgotten }
      const records = await this.boards()
      const named = await this.find(isReturn ? this.keyOf(id) : id, records)
      Object.assign(this, { format, entries, record: named ?? (await this.find(this.note.board, records)) ?? (await this.find(records[0]?.key, records)) })
      const old = records.filter(({ untouched, key }) => untouched && key !== this.record?.key).slice(MOST_LOOKED_AT)
      if (this.record) delete this.note.moved[this.record.key]
      if (old.length) this.database.use("readwrite", (stores) => remove(stores, old)).catch(() => {})
      return !named ? "visit" : isReturn && !this.note.failed ? "return" : "named"
    } catch {
      this.failed = this.isUnread = true
      return "visit"
    }
  }

  async boards() {
    return newestFirst(await this.database.use("readonly", ({ boards }) => done(boards.getAll())))
  }

  // Return a board with its chunks. A record of store 1 also has a fingerprint, by which a bookmark may name it.
  async find(id, records) {
    const record = id && (records.find(({ key }) => key === id) ?? records.find(({ fingerprint }) => fingerprint === id))
    if (!record) return null
    const chunks = await this.database.use("readonly", (stores) => done(stores.chunks.get(record.key)))
    return { ...record, board: { ...record.board, id: record.key }, chunks }
  }

  // `entries` has null for one that is gone, and a board's `chunks` for one that is as before.
  keep({ format, entries, tab, boards }) {
    for (const name in entries) if (!(name in this.unwritten)) this.unwritten[name] = this.entries[name]
    this.format = format
    this.entries = withoutNulls({ ...this.entries, ...entries })
    const records = boards.map((record, at) => {
      const chunks = Object.entries(record.chunks).map(([name, text]) => [name, text ?? this.record.chunks[name]])
      return (this.record = { ...record, chunks: Object.fromEntries(chunks), time: Date.now() + at })
    })
    this.remember({ settings: tab })
    if (records.some(({ untouched }) => !untouched)) this.persisting ??= navigator.storage?.persist?.().catch(() => {})
    return this.write(records)
  }

  remember(changes) {
    tabNote((this.note = { ...this.note, ...changes }))
  }

  // Each board has a transaction of its own, so that one which does not fit spoils no other.
  async write(records, isNews = true) {
    const again = [...this.unstored].filter(([slot]) => !records.some((record) => slotOf(record) === slot))
    const writes = [...again.map(([, record]) => record), ...records].map((record) => this.writeBoard(record))
    if (Object.keys(this.unwritten).length) writes.push(this.writeEntries())
    const results = await Promise.all([...writes, this.database.last.then(() => true)])
    if (!writes.length) return
    const failed = results.includes(false)
    this.remember({ failed, board: this.key })
    if (failed !== this.failed) this.tab.storageChanged((this.failed = failed))
    if (isNews && results.slice(0, -1).includes(true)) this.channel.postMessage("")
  }

  // Say whether a job was stored.
  attempt(job) {
    const guarded = async (stores) => {
      if (await this.isForgotten(stores)) return
      stores.entries.put(this.format, "format")
      await job(stores)
    }
    return this.database.use("readwrite", guarded).then(() => true, () => false)
  }

  async writeBoard(record) {
    const { base, adopted } = this.unstored.get(slotOf(record)) ?? record // the store never saw that one
    const whole = { ...record, base, adopted }
    const isStored = await this.attempt((stores) => (record.shelved ? put(stores, record.board.id, record) : this.putBoard(stores, whole)))
    isStored ? this.unstored.delete(slotOf(record)) : this.unstored.set(slotOf(record), whole)
    return isStored
  }

  async writeEntries() {
    const { entries, unwritten } = this
    this.unwritten = {}
    const isStored = await this.attempt(async (stores) => {
      for (const [name, before] of Object.entries(unwritten)) await this.putEntry(stores, name, before, entries[name])
    })
    if (!isStored) this.unwritten = { ...this.unwritten, ...unwritten }
    return isStored
  }

  async putEntry(stores, name, before, text) {
    const stored = name.startsWith("side board ") && (await done(stores.entries.get(name)))
    const theirs = stored && stored !== before && JSON.parse(stored)
    if (theirs?.digest && ![before, text].some((ours) => ours?.includes(theirs.digest))) await put(stores, newKey(), { ...theirs, time: Date.now() - 1 })
    text === undefined ? stores.entries.delete(name) : stores.entries.put(text, name)
  }

  async putBoard(stores, record) {
    const { id } = record.board
    const { moved } = this.note
    if (record.adopted) delete moved[id]
    const before = this.keyOf(id)
    const key = await put(stores, before, record)
    if (key === before) return
    // This tab's history goes on meaning its own version.
    for (const earlier in moved) if (moved[earlier] === before) moved[earlier] = key
    moved[id] = moved[before] = key
    delete moved[key]
    this.remember({ moved }) // a reload may come before the store confirms
  }

  async isForgotten({ entries }) {
    const forgotten = await done(entries.get("forgotten"))
    if (this.isUnread) [this.isUnread, this.note.forgotten] = [false, forgotten]
    if (forgotten && forgotten !== this.note.forgotten) this.forgotten = true
    if (this.forgotten) this.tab.startAfresh()
    return this.forgotten
  }

  // Write the board on the screen again. With a time, it becomes the one that a new tab opens.
  touch(time) {
    if (this.record) return this.write([{ ...this.record, base: this.record.digest, adopted: false, time: time ?? this.record.time }], false)
  }

  // Keep this tab's board if another tab has edited it, and return the entries as they are stored.
  async look() {
    const [{ format, forgotten, ...entries }, stored] = await this.database.use("readonly", async (stores) => {
      await this.isForgotten(stores)
      return Promise.all([contents(stores.entries), done(stores.boards.get(this.key ?? ""))])
    })
    if (stored && stored.digest !== this.record.digest) await this.touch()
    return entries
  }

  // Return the entries that other tabs have changed, and count them as Python's from now on.
  take(stored) {
    const names = Object.keys({ ...stored, ...this.entries }).filter((name) => stored[name] !== this.entries[name] && !(name in this.unwritten))
    const news = Object.fromEntries(names.map((name) => [name, stored[name] ?? null]))
    this.entries = withoutNulls({ ...this.entries, ...news })
    return news
  }

  // Return all the work as files, of which there are several only if one would be too large to open.
  async gather(mostBytes) {
    const { format, record } = this
    let isWhole = true
    const orNone = (none) => () => ((isWhole = Boolean(this.isUnread)), none) // a store that never opened holds nothing of ours
    const [stored, records] = await Promise.all([this.look(), this.boards()]).catch(orNone([{}, []]))
    const ours = Object.fromEntries(Object.keys(this.unwritten).map((name) => [name, this.entries[name]]))
    const entries = { ...this.entries, ...stored, ...ours }
    const files = [{ format, entries, board: this.work.board, chunks: record.chunks, boards: [] }]
    const seen = new Set([record.digest])
    let bytes = new Blob([JSON.stringify(files[0])]).size
    for (const other of [...this.unstored.values(), ...records]) {
      if (other.untouched || seen.has(other.digest)) continue
      seen.add(other.digest)
      const { board, chunks } = other.chunks ? other : await this.find(other.key, records).catch(orNone({}))
      if (!board) continue
      const size = new Blob([JSON.stringify({ board, chunks })]).size + 100
      const fits = bytes + size <= mostBytes
      if (fits) files.at(-1).boards.push({ board, chunks })
      else files.push({ format, entries: {}, board, chunks, boards: [] })
      bytes = fits ? bytes + size : size
    }
    return { files: files.map((file) => JSON.stringify(file)), isWhole }
  }

  erase(digest) {
    for (const [slot, record] of this.unstored) if (record.digest === digest) this.unstored.delete(slot)
    return this.database.use("readwrite", async (stores) => remove(stores, (await done(stores.boards.getAll())).filter((record) => record.digest === digest)))
  }

  async forget() {
    await this.database.use("readwrite", (stores) => {
      for (const store of Object.values(stores)) store.clear()
      stores.entries.put(newKey(), "forgotten") // so that a tab that slept through this writes nothing back
    })
    this.forgotten = true
    tabNote({})
    this.channel.postMessage("")
  }
}
