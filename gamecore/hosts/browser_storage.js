// What the app keeps in a browser. For games and progress, see browser_storage.py.
const PROGRESS = "gamecore.progress", GAME = "gamecore.game.", PAGE = "gamecore.page.", DAY = 86_400_000

// A browser throws if its storage is full or switched off.
const attempt = action => { try { return action() ?? true } catch { return false } }

// Or else a browser may clear a site's storage by itself. Firefox asks the visitor, so wait for work to keep.
let hasAsked = false
function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {})
  hasAsked = true
}

// A game is stored as `time packed`.
const packedGame = value => value?.split(" ")[1] ?? null

// `tell` carries news of the storage to Python.
function gameStorage(tell) {
  const refused = new Set()
  const report = entries => tell({
    progress: entries.find(([key]) => key === PROGRESS)?.[1] ?? "",
    games: Object.fromEntries(entries.filter(([key]) => key?.startsWith(GAME)).map(([key, value]) => [key.slice(GAME.length), packedGame(value)])),
  })
  addEventListener("storage", ({ key, newValue }) => report([[key, newValue]])) // From another tab.
  return {
    reportAll: () => report(attempt(() => Object.entries(localStorage)) || []),
    receive({ progress, keep, drop, packed, successor }) {
      if (keep || progress) askToKeep()
      if (keep && attempt(() => localStorage.setItem(GAME + keep, `${Date.now()} ${packed}`)) === refused.has(keep)) {
        if (!refused.delete(keep)) refused.add(keep)
        tell({ refused: [...refused] })
      }
      // Not if its successor could not be stored, nor if another tab has played on.
      if (drop && !refused.has(successor)) {
        attempt(() => packedGame(localStorage.getItem(GAME + drop)) === packed && localStorage.removeItem(GAME + drop))
      }
      if (progress && !attempt(() => localStorage.setItem(PROGRESS, progress))) tell({ unkept: true })
    },
  }
}

// A screen may list keys of its memory and fields as `private`. They and its files last only as long as the tab.
function lasting(page) {
  const memory = JSON.parse(page.text ?? "{}"), names = memory.screen?.private
  if (!names?.length) return page
  const without = data => JSON.stringify(data, (key, value) => names.includes(key) ? undefined : value)
  return { text: without(memory), uploads: [], typed: JSON.parse(without(page.typed)) }
}

// For each address: the screen's memory as `text`, the ids of its `uploads`, and what was `typed` since.
// A tab has its own in sessionStorage. IndexedDB has the latest of any tab, and the files.
function pageStorage(onFailure) {
  const pages = new Map(), files = new Map()
  const result = request => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result)
    request.onerror = request.onabort = reject
  })
  const database = (async () => {
    const request = indexedDB.open("gamecore")
    request.onupgradeneeded = () => ["pages", "files"].forEach(name => request.result.createObjectStore(name))
    return result(request)
  })()
  const read = (name, ask) => database.then(open => result(ask(open.transaction(name).objectStore(name)))).catch(() => {})
  const write = (name, change) => database.then(open => {
    const transaction = open.transaction(name, "readwrite")
    change(transaction.objectStore(name))
    transaction.commit() // At once, as the page may be closing.
    return result(transaction)
  }).catch(onFailure)

  // A file that no page holds any more stays for a day, as another tab may still have it.
  const sweep = async () => {
    const held = [...await read("pages", all => all.getAll()) ?? [], ...pages.values()].flatMap(page => page.uploads)
    for (const { id, time } of await read("files", all => all.getAll()) ?? []) {
      if (!held.includes(id) && time < Date.now() - DAY) write("files", all => all.delete(id))
    }
  }
  setTimeout(sweep, 10_000)

  // A copy, as a chosen file only points at the disk, where it may be changed or deleted.
  const storeFile = async (id, chosen) => {
    const file = new File([await chosen.arrayBuffer()], chosen.name)
    await write("files", all => all.put({ id, file, time: Date.now() }, id))
  }

  let filing = null // A page is stored after its files, so that it never names one that is missing.
  const store = async (address, page) => {
    pages.set(address, page)
    await filing
    attempt(() => {
      sessionStorage.removeItem(PAGE + address) // If the new one is too large, the old one must not be found.
      sessionStorage.setItem(PAGE + address, JSON.stringify(page))
    })
    write("pages", all => all.put(lasting(page), address))
  }

  return {
    async load(address) {
      const own = pages.get(address) || attempt(() => JSON.parse(sessionStorage.getItem(PAGE + address) ?? "0"))
      const page = { uploads: [], typed: {}, ...own || await read("pages", all => all.get(address)) }
      pages.set(address, page)
      for (const id of page.uploads) files.set(id, (await read("files", all => all.get(id)))?.file ?? files.get(id))
      return { ...page, uploads: Object.fromEntries(page.uploads.map(id => [id, files.get(id)])) }
    },
    keep({ address, text, uploads }, typed) {
      for (const [id, file] of Object.entries(uploads)) {
        if (!files.has(id)) filing = Promise.all([filing, storeFile(id, file).catch(onFailure)])
        files.set(id, file)
      }
      store(address, { text, uploads: Object.keys(uploads), typed })
    },
    keepTyped(address, typed) {
      askToKeep()
      const page = pages.get(address) ?? { uploads: [] }
      store(address, { ...page, typed: { ...page.typed, ...typed } })
    },
  }
}
