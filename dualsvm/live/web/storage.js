// The learner's work, kept in IndexedDB. Python writes it and reads it; here it is only put away.
// A tab writes each board under a key of its own, so two tabs never overwrite each other.

const MOST_BOARDS = 30
const MOST_EXAMPLES = 5 // unedited ones, which must not push out real work
const MOST_COPIES = 4 // of one board, each of which an open tab may be showing
const STORES = ["entries", "boards", "chunks"]

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result)
    request.onerror = request.onabort = () => reject(request.error)
  })

// What outlasts a reload of this tab. A browser may refuse even this.
export function tabNote(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`dualsvm ${name}`, value)
    return sessionStorage.getItem(`dualsvm ${name}`)
  } catch {
    return null
  }
}

// The name is handed over only on leaving, so a duplicated tab takes a new one.
const tabName = tabNote("name") || Math.random().toString(36).slice(2)
addEventListener("pagehide", () => tabNote("name", tabName))
addEventListener("pageshow", () => tabNote("name", ""))
tabNote("name", "")

export class Storage {
  work = { format: null, entries: {}, board: null, chunks: {} }
  failed = false

  constructor(name, onChange) {
    Object.assign(this, { name, onChange })
  }

  async use(mode, work) {
    const transaction = (await this.database).transaction(STORES, mode)
    const [result] = await Promise.all([work(...STORES.map((name) => transaction.objectStore(name))), done(transaction)])
    return result
  }

  // Take up the board that a link names, or else this tab's last one, or else the newest.
  async open(fingerprint, isReload) {
    try {
      const request = indexedDB.open(this.name)
      request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name))
      this.database = done(request)
      const [boards, entries] = await Promise.all([
        this.boards(),
        this.use("readonly", (store) => Promise.all([done(store.getAllKeys()), done(store.getAll())])),
      ])
      const own = boards.find(({ key }) => key === tabNote("board"))
      const named = [own, ...boards].find((record) => record?.fingerprint === fingerprint)
      this.record = (isReload ? own : null) ?? named ?? own ?? boards[0]
      const { format, ...rest } = Object.fromEntries(entries[0].map((name, at) => [name, entries[1][at]]))
      this.work = { ...this.work, format, ...(await this.read(this.record)), entries: rest }
      this.hasOwn = Boolean(own)
      this.prune(boards)
    } catch {
      this.failed = true
    }
  }

  async boards() {
    const records = await this.use("readonly", (_, boards) => done(boards.getAll()))
    return records.sort((a, b) => b.time - a.time)
  }

  async read(record) {
    if (!record) return {}
    const chunks = await this.use("readonly", (_, __, store) => done(store.get(record.key)))
    return { format: record.format, entries: {}, board: record.board, chunks }
  }

  prune(records) {
    const kinds = [new Map(), new Map()] // the copies of each board: of work, then of examples
    const old = records.filter(({ key, digest, untouched }) => {
      const copies = kinds[+untouched]
      const fits = copies.has(digest) || copies.size < (untouched ? MOST_EXAMPLES : MOST_BOARDS)
      if (fits) copies.set(digest, (copies.get(digest) ?? 0) + 1)
      return key !== this.record?.key && !(fits && copies.get(digest) <= MOST_COPIES)
    })
    return this.use("readwrite", (_, ...stores) => old.forEach(({ key }) => stores.forEach((store) => store.delete(key))))
  }

  // `changes` has null for an entry that is gone, and for a chunk that is as before.
  async keep({ format, entries, board, chunks, ...about }) {
    const before = this.work
    const all = Object.entries({ ...before.entries, ...entries }).filter(([, text]) => text !== null)
    this.work = { ...before, format, entries: Object.fromEntries(all) }
    this.unwritten = { ...this.unwritten, ...entries }
    if (board) {
      this.work.board = board
      this.work.chunks = Object.fromEntries(Object.entries(chunks).map(([name, text]) => [name, text ?? before.chunks[name]]))
      this.record = { key: `${board.id} ${tabName}`, format, board, ...about }
    }
    if (board || Object.keys(entries).length || !this.written) this.writing = this.write()
    await this.writing
  }

  // Writing marks this board as the newest, which is the one that a new tab opens.
  async write() {
    const { record, work, unwritten = {} } = this
    if (!record || this.forgotten) return
    const ownKey = `${record.board.id} ${tabName}`
    const points = `${ownKey} ${Object.keys(work.chunks)}`
    try {
      await this.use("readwrite", (entries, boards, chunks) => {
        for (const [name, text] of Object.entries({ ...unwritten, format: work.format })) text === null ? entries.delete(name) : entries.put(text, name)
        boards.put({ ...record, key: ownKey, time: Date.now() }, ownKey)
        if (points !== this.written) chunks.put(work.chunks, ownKey)
        else done(chunks.count(ownKey)).then((count) => count || chunks.put(work.chunks, ownKey))
        tabNote("board", ownKey)
      })
      this.written = points
      if (this.unwritten === unwritten) this.unwritten = {}
      if (this.failed) this.onChange((this.failed = false))
    } catch {
      tabNote("board", "") // so that a reload trusts the address
      if (!this.failed) this.onChange((this.failed = true))
    }
  }

  async forget() {
    this.forgotten = true
    await this.use("readwrite", (...stores) => stores.forEach((store) => store.clear())).catch(() => {})
  }
}
