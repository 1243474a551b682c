// Turns pinch, drag and wheel into moves of a map, for zoom.js and plot.js.
const SLOP = 8 // Pixels by which a tap may slip.

const within = (value, least, most) => Math.min(Math.max(value, least), most)

// `move(from, to, factor)` brings what lies at one point of the page to another, and says whether anything moved.
// `end(event, isTap)` follows the last finger. Returns the fingers that are down.
function followGestures(area, { isOnMap, move, end }) {
  const fingers = new Map()
  let isTap, hasMoved

  const grip = () => {
    const [a, b = a] = fingers.values()
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 }
  }

  area.addEventListener("pointerdown", ({ target, button, pointerId, x, y }) => {
    if (button || !isOnMap(target)) return
    fingers.set(pointerId, { x, y })
    isTap = fingers.size === 1
    hasMoved &&= !isTap
    const held = new AbortController(), listen = (name, act) =>
      addEventListener(name, event => event.pointerId === pointerId && act(event), { capture: true, signal: held.signal })
    listen("pointermove", ({ x, y }) => {
      const from = grip()
      if (isTap && Math.hypot(x - from.x, y - from.y) < SLOP) return
      isTap = false
      fingers.set(pointerId, { x, y })
      const to = grip()
      if (move(from, to, to.span / from.span)) hasMoved = true
    })
    for (const name of ["pointerup", "pointercancel"]) listen(name, event => {
      held.abort()
      fingers.delete(pointerId)
      if (!fingers.size) end(event, isTap && name === "pointerup")
    })
  })

  // Or Chromium ends a quick gesture with a fling that nobody sees, and spends the next tap on stopping it.
  area.addEventListener("touchmove", event => { if (fingers.size && hasMoved && event.cancelable) event.preventDefault() }, { passive: false })

  // The wheel alone zooms only where it has nothing to scroll: in the app, at the top of the page.
  area.addEventListener("wheel", event => {
    const isAsked = event.ctrlKey || event.metaKey // A touchpad's pinch comes like this too.
    if (!isOnMap(event.target) || !(isAsked || (event.target.closest(".gc-shell") && !scrollY))) return
    const turn = within(event.deltaY * (event.deltaMode ? 30 : isAsked ? 4 : 1), -120, 120)
    if (move(event, event, Math.exp(-turn / 400)) || isAsked) event.preventDefault()
  }, { passive: false })

  return fingers
}
