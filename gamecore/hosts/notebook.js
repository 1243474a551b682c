// Joins the client to a notebook's widget. See notebook.py.
const STOPPED = `Python has stopped, so this is only a picture. To go on, choose Run ▸ Run All Cells.
Python si è fermato, quindi questa è solo un’immagine. Per continuare scegli Run ▸ Run All Cells.`
const VIEW = "application/vnd.jupyter.widget-view+json", STATE = "application/vnd.jupyter.widget-state+json"

const channelOf = model => model.widget_manager.get_model(model.get("channel").replace("IPY_MODEL_", ""))

function merged(picture, change) {
  if (!change.regions) return picture
  const regions = { ...picture.regions, ...change.regions }
  for (const name of change.gone) delete regions[name]
  return { ...change, number: 0, regions, gone: [], styles: { ...picture.styles, ...change.styles } }
}

// JupyterLab saves no widget by default, and later shows an error in its place. This saves each output that holds one of ours.
function savePictures(manager) {
  const notebook = manager.context.model, live = manager.get_state_sync({ drop_defaults: true })
  const earlier = notebook.getMetadata("widgets")?.[STATE]?.state, known = { ...earlier, ...live.state }, state = {}
  const withParts = (id, found = {}) => {
    if (id in found || !(id in known)) return found
    found[id] = known[id]
    for (const [, part] of JSON.stringify(known[id]).matchAll(/"IPY_MODEL_(\w+)"/g)) withParts(part, found)
    return found
  }
  for (const output of [...notebook.cells].flatMap(cell => cell.outputs?.toJSON() ?? [])) {
    const parts = withParts(output.data?.[VIEW]?.model_id)
    const isOurs = Object.values(parts).some(part => part.state.picture?.regions)
    if (isOurs || Object.keys(parts).some(id => earlier?.[id])) Object.assign(state, parts)
  }
  notebook.setMetadata("widgets", { [STATE]: { ...live, state } })
}

// Makes one request of the browser's store of memories. Without a store, as in some private windows, it gives nothing.
const stored = request => new Promise(done => Object.assign(indexedDB.open("gamecore-notebooks"), {
  onupgradeneeded: ({ target }) => target.result.createObjectStore("memories"),
  onerror: () => done(),
  onsuccess({ target: { result: database } }) {
    const asked = request(database.transaction("memories", "readwrite").objectStore("memories"))
    Object.assign(asked, { onsuccess: () => done(asked.result), onerror: () => done() })
    database.close()
  },
}))

// Takes over the memory that a notebook had under a name which no file has any more. A copy starts afresh.
async function fromOldName(place, { baseUrl, token }) {
  for (const old of await stored(store => store.getAllKeys()) ?? []) {
    if (old[1] !== place[1]) continue
    const url = `${baseUrl}api/contents/${old[0].split("/").map(encodeURIComponent).join("/")}?content=0`
    const answer = await fetch(url, { headers: token ? { Authorization: `token ${token}` } : {} }).catch(() => null)
    if (answer?.status !== 404) continue
    const kept = await stored(store => store.get(old))
    if (await stored(store => store.put(kept, place))) stored(store => store.delete(old))
    return kept
  }
}

// Finds the memory to begin with, `memory.first`. From then on, `memory.keep` stores newer ones.
async function recall(channel, memory) {
  const hello = Math.random()
  const { key, isNew } = await new Promise(done => {
    channel.on("msg:custom", message => message.hello === hello && done(message))
    channel.send({ hello })
  })
  if (!key) return
  const { context, kernel } = channel.widget_manager, place = () => [context?.path ?? "", key]
  let kept = await stored(store => store.get(place()))
  if (context && kernel) kept ??= await fromOldName(place(), kernel.serverSettings)
  memory.keep = ({ text, uploads }) => {
    for (const id in uploads) uploads[id] ??= kept?.uploads[id] // It was chosen in another view, or before a reload.
    kept = { text, uploads }
    stored(store => store.put(kept, place()))
  }
  if (isNew) memory.first = kept
}

function show(channel, el, memory) {
  const root = el.appendChild(document.createElement("div")), { kernel } = channel.widget_manager
  let early = [] // Clicks wait for the memory, which would undo them. What is typed goes with "open".
  const client = connect(root, {
    keep: kept => memory.keep?.(kept),
    send(message) {
      if (root.inert) return
      if (early && !message.open && !message.piece) return early.push({ ...message, fields: {} })
      channel.send(message)
      if (message.open) { early?.forEach(each => channel.send(each)); early = null }
    },
  })
  const stopIfDead = () => {
    if (root.inert || (channel.comm_live && !kernel?.isDisposed && !/dead|restarting/.test(kernel?.status))) return
    root.inert = true
    el.prepend(Object.assign(document.createElement("p"), { className: "gc-stopped", role: "alert", textContent: STOPPED }))
  }
  const catchUp = (_, status) => status === "connected" && !early && client.open() // Answers may have been lost.
  const hearNews = () => client.receive(channel.get("news"))
  const events = { "msg:custom": client.receive, "change:news": hearNews, comm_live_update: stopIfDead }
  const signals = kernel ? [[kernel.statusChanged, stopIfDead], [kernel.disposed, stopIfDead], [kernel.connectionStatusChanged, catchUp]] : []
  channel.on(events)
  for (const [signal, listener] of signals) signal.connect(listener)
  client.receive(channel.get("picture"))
  stopIfDead()
  if (!root.inert) {
    memory.recalled ??= recall(channel, memory)
    memory.recalled.then(() => {
      if (root.inert) return
      client.open(memory.first) // Only one view brings the memory back.
      memory.first = undefined
    })
  }
  return () => {
    channel.off(events)
    for (const [signal, listener] of signals) signal.disconnect(listener)
    root.inert = true
  }
}

export default () => {
  const memory = {} // Shared by the widget's views.
  return {
    async initialize({ model }) {
      const channel = await channelOf(model), manager = model.widget_manager
      const follow = change => channel.set("picture", merged(channel.get("picture"), change)) // Only in the page.
      channel.on({ "msg:custom": follow, "change:news": () => follow(channel.get("news")) })
      follow(channel.get("news") ?? {})
      const save = (_, stage) => stage === "started" && savePictures(manager)
      manager.context?.saveState.connect(save)
      return () => manager.context?.saveState.disconnect(save)
    },

    async render({ model, el }) {
      el.classList.add("gc-widget")
      // Moving the focus makes JupyterLab restyle the whole table. A box being typed in must still lose it.
      el.addEventListener("mousedown", event => {
        const isTyping = document.activeElement?.matches(`${FIELDS}, [contenteditable]`)
        if (!isTyping && event.target.closest("button")) event.preventDefault()
      })
      // Within a cell JupyterLab would cancel every new line.
      el.addEventListener("beforeinput", event => event.stopPropagation(), true)
      // "Run All" ends at the bottom of the notebook, far from the first thing that there is to play with.
      setTimeout(() => {
        if (el.closest(".jp-Notebook")?.querySelector(".gc-widget") === el) el.scrollIntoView({ block: "nearest" })
      }, 500)
      return show(await channelOf(model), el, memory)
    },
  }
}
