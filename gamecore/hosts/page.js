// Changes a page to match a screen's regions, and touches nothing else: focus, typing and scrolling stay.
const IDENTITY = ["name", "type", "data-region", "data-scroll", "data-key"] // If one differs, it is a new element.
const FIELDS = "input, select, textarea"

const isSame = (old, fresh) =>
  old.nodeName === fresh.nodeName && (old.nodeType !== 1 || IDENTITY.every(n => old.getAttribute(n) === fresh.getAttribute(n)))

// `isTyped` tells of a field that holds something newer than the picture.
function morph(parent, wanted, isTyped) {
  let old = parent.firstChild
  for (const fresh of [...wanted.childNodes]) {
    let match = old
    while (match && !isSame(match, fresh)) match = fresh.nodeType === 1 ? match.nextSibling : null
    if (!match) { parent.insertBefore(fresh, old); continue }
    while (old !== match) { const next = old.nextSibling; old.remove(); old = next }
    if (old.nodeType === 1) morphElement(old, fresh, isTyped)
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue
    old = old.nextSibling
  }
  while (old) { const next = old.nextSibling; old.remove(); old = next }
}

function morphElement(old, fresh, isTyped) {
  const isField = old.matches(FIELDS) && !isTyped(old), { value, checked } = isField ? fresh : {}
  if (!old.isEqualNode(fresh) || old.querySelector(FIELDS)) {
    // The page sets these by itself.
    const own = old.matches(".gc-world") ? ["style", "data-zoomed"] : ["open", old === document.activeElement && "tabindex"]
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && !own.includes(name)) old.removeAttribute(name)
    for (const name of fresh.getAttributeNames()) {
      const wanted = fresh.getAttribute(name)
      if (old.getAttribute(name) !== wanted) old.setAttribute(name, wanted)
    }
    if (!old.matches("[data-region], [data-canvas]")) morph(old, fresh, isTyped)
  }
  if (isField && old.value !== value) old.value = value
  if (isField && old.type === "checkbox") old.checked = checked
}

const fieldNamed = (root, name) => root.querySelector(`:is(${FIELDS})[name="${CSS.escape(name)}"]`)

// A control is made anew when something appears in front of its parent. It keeps its text, focus and cursor.
function keepingInput(root, typed, change) {
  const focused = document.activeElement, { name, selectionStart, selectionEnd } = root.contains(focused) ? focused : {}
  const before = new Map([...typed.keys()].map(name => [name, fieldNamed(root, name)]))
  const result = change()
  for (const [name, { value }] of typed) {
    const field = fieldNamed(root, name)
    if (field && field !== before.get(name)) Object.assign(field, field.type === "checkbox" ? { checked: value } : { value })
  }
  const heir = name && !focused.isConnected && fieldNamed(root, name)
  if (heir) heir.focus({ preventScroll: true })
  if (heir && heir.selectionStart != null) heir.setSelectionRange(selectionStart, selectionEnd)
  root.querySelectorAll("[data-filter]").forEach(filterButtons)
  return result
}

function addStyles(styles) {
  for (const [name, textContent] of Object.entries(styles)) {
    const id = `gamecore-style-${name}`
    if (!document.getElementById(id)) document.head.append(Object.assign(document.createElement("style"), { id, textContent }))
  }
}

// Returns the elements that were drawn. A slot that has just appeared is filled from what is known.
function paint(root, regions, changed, drawn, isTyped) {
  const painted = []
  const fill = (element, name) => {
    if (changed.has(name) || !drawn.has(element)) {
      const holder = element instanceof SVGElement ? element.cloneNode() : document.createElement("template")
      holder.innerHTML = regions.get(name) ?? ""
      morph(element, holder.content ?? holder, isTyped)
      drawn.add(element)
      painted.push(element)
    }
    for (const inner of element.querySelectorAll("[data-region]")) {
      if (inner.parentElement?.closest("[data-region]") === element) fill(inner, inner.dataset.region)
    }
  }
  fill(root, "")
  return painted
}

// On a small screen a reply may be far from the button that earned it.
const revealed = new WeakSet()
function reveal(root) {
  const reply = root.querySelector("[data-reveal]")
  if (!reply || revealed.has(reply) || !matchMedia("(max-width: 840px), (max-height: 500px)").matches) return
  reply.scrollIntoView({ block: "nearest", behavior: "smooth" })
  revealed.add(reply)
}

// What a lesson points at by a selector. See screens/lessons/pointing.py.
const pointedAt = root => [...root.querySelectorAll("[data-points]")].flatMap(mark => [...root.querySelectorAll(mark.dataset.points)])

// After a command, the keyboard goes on at `data-focus`. On a touch screen that would cover the page with keys.
// Whoever plays by keys is otherwise led to the card that opened, or back to the question when their button is gone.
function moveFocus(root, pressed) {
  const wanted = matchMedia("(pointer: fine)").matches && root.querySelector("[data-focus]")
  if (wanted) return wanted.focus({ preventScroll: true })
  if (!pressed) return
  const { button, command, card } = pressed, opened = cardIn(root)
  const isNewCard = opened && opened.className !== card
  const [verb] = command.split(" "), isThere = button.isConnected && button.dataset.command?.split(" ")[0] === verb
  const heir = button.disabled ? button.parentElement?.querySelector(`:scope > [data-command^="${verb} "]:enabled`) : button // As − for +.
  if (isThere && heir && !isNewCard && verb !== "play") return heir.focus()
  const next = opened ?? root.querySelector(".gc-coach:not(:empty), .gc-turn") ?? root
  const start = next.checkVisibility() ? next : next.firstElementChild // On a phone some have no box of their own.
  start.tabIndex = -1
  start.focus({ preventScroll: true })
}

const cardIn = root => root.querySelector(".gc-overlay :is(.gc-dialog, .gc-form)")

// A box marked `data-filter` hides the choices of its card that lack any of its words, accents aside.
function filterButtons(box) {
  const plain = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()
  const wanted = plain(box.value).split(/\s+/)
  for (const button of box.closest(".gc-dialog").querySelectorAll(".gc-action")) {
    button.style.display = wanted.every(word => plain(button.textContent).includes(word)) ? "" : "none"
  }
}

