// Starts Python in a Web Worker, and carries JSON between the page and worker.py. build.py supplies FILES.
const here = path => new URL(path, location.href).href
const sizes = new Map(Object.entries(FILES.sizes).map(([path, size]) => [here(path), size]))
const total = [...sizes.values()].reduce((sum, size) => sum + size), plainFetch = fetch
let loaded = 0, told = 0

// Pyodide fetches for itself. This counts what arrives, inflates packs, and gives the type that some hosts lack.
globalThis.fetch = async (address, options) => {
  const response = await plainFetch(address, options)
  if (!response.ok) throw new Error(`${address}: ${response.status}`)
  const counter = new TransformStream({
    transform(chunk, onward) {
      const share = Math.floor(100 * (loaded += chunk.length) / total)
      if (share > told) postMessage({ loaded: told = share })
      onward.enqueue(chunk)
    },
  })
  let body = response.body.pipeThrough(counter)
  if (String(address).endsWith(".pack")) body = body.pipeThrough(new DecompressionStream("gzip"))
  return new Response(body, { headers: { "Content-Type": "application/wasm" } })
}

async function start() {
  const packs = Promise.all(FILES.first.map(async path => (await fetch(here(path))).arrayBuffer()))
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(FILES.scripts.map(path => import(here(path))))
  const python = await loadPyodide({
    createPyodideModule, indexURL: here(FILES.runtime), stdLibURL: here(FILES.python),
    lockFileContents: FILES.lock, packageBaseUrl: here("."),
  })
  const extractDir = python.runPython("import gc, site; gc.disable(); site.getsitepackages()[0]") // worker.py enables it.
  for (const pack of await packs) python.unpackArchive(pack, "zip", { extractDir })

  // An import cannot wait for a promise, and a worker may block.
  const fetchNow = path => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" })
    request.open("GET", here(path), false)
    try { request.send() } catch { return false }
    return request.status === 200 && new Uint8Array(request.response)
  }
  const receive = python.pyimport("gamecore.site.worker").start(text => postMessage(text), JSON.stringify(FILES.later), fetchNow)
  onmessage = ({ data }) => receive(data)
  postMessage({ ready: true })
}

// Pyodide only warns of some failures, and then waits for ever.
console.warn = console.error = (report => (...parts) => {
  report(...parts)
  if (!onmessage) postMessage({ failed: true })
})(console.error)
start().catch(console.error)
