// Shows one step at a time. The address holds the step, so a reload or a link comes back to it.

const sections = [...document.querySelectorAll("section")];
const links = [...document.querySelectorAll("nav a")].filter((link) => link instanceof HTMLElement);
const [back, next] = document.querySelectorAll("button");
const skip = document.querySelector("input");
const list = document.querySelector("nav");
let current = 0;

/** @param {number} index */
function show(index) {
  current = Math.max(0, Math.min(sections.length - 1, index));
  sections.forEach((section, place) => section.classList.toggle("away", place !== current));
  links.forEach((link, place) => (link.ariaCurrent = place === current ? "step" : null));
  back.disabled = current === 0;
  next.disabled = current === sections.length - 1;
  list?.scrollTo({ top: links[current].offsetTop - list.clientHeight / 2 });
}

/** @param {number} index */
function go(index) {
  show(index);
  location.replace(`#step-${current}`);
}

/** @param {number} direction */
function move(direction) {
  let index = current + direction;
  while (skip?.checked && links[index]?.classList.contains("quiet")) index += direction;
  go(index);
}

function followAddress() {
  show(Number(location.hash.replace("#step-", "")) | 0);
}

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: () => move(-1),
  ArrowRight: () => move(1),
  Home: () => go(0),
  End: () => go(sections.length),
};

addEventListener("keydown", (event) => {
  if (Object.hasOwn(keys, event.key) && !event.altKey && !event.metaKey) {
    event.preventDefault();
    keys[event.key]();
  }
});
addEventListener("hashchange", followAddress);
back.addEventListener("click", keys.ArrowLeft);
next.addEventListener("click", keys.ArrowRight);
document.querySelector(".controls")?.removeAttribute("hidden");
followAddress();
