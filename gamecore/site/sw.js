// The service worker: it keeps the whole site for use offline. build.py supplies RELEASE and CHECKSUMS, by path.
// A file is kept under its path and checksum, so a new release fetches only what has changed, and the old one
// stays whole until the new one is. Games and progress are in other storage, which this never touches.
const { scope } = registration, CACHE = `gamecore ${scope}`
const keys = new Map(Object.entries(CHECKSUMS).map(([path, sum]) => [scope + path, `${scope}${path}?${encodeURIComponent(sum)}`]))

async function keep(cache, path) {
  const key = keys.get(scope + path), isPage = /(^|\/|\.html)$/.test(path)
  if (await cache.match(key)) return
  // A host may still be handing out the last release. Some add to pages, so those name their checksum.
  const response = await fetch(scope + path, { cache: "no-cache", integrity: isPage ? "" : `sha256-${CHECKSUMS[path]}` })
  if (!response.ok || (isPage && !(await response.clone().text()).includes(CHECKSUMS[path]))) throw new Error(`Cannot keep ${scope}${path}`)
  await cache.put(key, new Response(response.body, response)) // A page that was redirected could not be shown.
}

addEventListener("install", event => event.waitUntil((async () => {
  const cache = await caches.open(CACHE), paths = Object.keys(CHECKSUMS).values()
  await Promise.all([1, 2, 3].map(async () => { for (const path of paths) await keep(cache, path) }))
  await skipWaiting()
})()))

addEventListener("activate", event => event.waitUntil((async () => {
  const cache = await caches.open(CACHE), wanted = new Set(keys.values())
  // The next release may already be on its way in.
  for (const request of await cache.keys()) if (!wanted.has(request.url) && !registration.installing) await cache.delete(request)
  await clients.claim()
  for (const client of await clients.matchAll()) client.postMessage({ release: RELEASE })
})()))

addEventListener("fetch", event => {
  const key = keys.get(event.request.url.replace(/(index\.html)?([?#].*)?$/, ""))
  if (key) event.respondWith(caches.match(key, { cacheName: CACHE }).then(kept => kept ?? fetch(event.request)))
})
