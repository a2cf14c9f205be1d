"use strict";
const [stage, back, next, count] = ["stage", "back", "next", "count"].map((id) =>
  document.getElementById(id),
);
const board = document.querySelector("main");
const contents = document.querySelector("nav select");
const scenes = [...document.querySelectorAll("section")];
const steps = [...document.querySelectorAll(".step")];
const stepsOf = (scene) => [...scene.querySelectorAll(".step")];
const SWIPE = 40; // pixels
let shown = 0;

function show(index) {
  shown = Math.max(0, Math.min(index, steps.length - 1));
  const step = steps[shown];
  const scene = step.parentElement;
  const own = stepsOf(scene);
  const number = own.indexOf(step);
  scenes.forEach((each) => each.classList.toggle("now", each === scene));
  own.forEach((each, n) => {
    each.className = `step ${n < number ? "earlier" : n > number ? "later" : "now"}`;
  });
  const pictures = own.slice(0, number + 1).flatMap((each) => [...each.querySelectorAll(".picture")]);
  const parts = [scene.querySelector("h2"), ...pictures.slice(-1)];
  stage.replaceChildren(...parts.map((part) => part.cloneNode(true)));
  contents.selectedIndex = scenes.indexOf(scene);
  count.textContent = `${number + 1}/${own.length}`;
  back.disabled = shown === 0;
  next.disabled = shown === steps.length - 1;
  history.replaceState(null, "", `#${contents.selectedIndex + 1}.${number + 1}`);
  scrollToNewest();
}

// As far down as shows the newest line's end, but never past its start.
function scrollToNewest() {
  const top = steps[shown].getBoundingClientRect().top - board.getBoundingClientRect().top;
  board.scrollTop += top - 12;
}

function showAddress() {
  const [scene, step] = location.hash.slice(1).split(".").map(Number);
  const own = stepsOf(scenes[scene - 1] ?? scenes[0]);
  show(steps.indexOf(own[step - 1] ?? own[0]));
}

const KEYS = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
};
addEventListener("keydown", (event) => {
  const isOwn = event.target === contents || (event.key === " " && event.target.closest("button"));
  if (event.key in KEYS && !isOwn && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    show(shown + KEYS[event.key]);
  }
});

// A swipe or a tap. One that scrolls, pinches or selects text is left to the browser.
let start = null;
for (const part of [stage, board]) {
  part.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : null;
  });
  // Quick clicks are steps too, so they must not select a word.
  part.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  part.addEventListener("pointerup", (event) => {
    const isZoomed = visualViewport.scale > 1.05;
    const isOnScrollBar = event.target === board && event.offsetX >= board.clientWidth;
    if (start && !isZoomed && !isOnScrollBar && getSelection().isCollapsed) {
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) show(shown - Math.sign(across));
      else if (Math.hypot(across, down) < 10) show(shown + (event.clientX < innerWidth / 4 ? -1 : 1));
    }
    start = null;
  });
}
stage.addEventListener("load", scrollToNewest, true);
stage.addEventListener("dragstart", (event) => event.preventDefault());
back.addEventListener("click", () => show(shown - 1));
next.addEventListener("click", () => show(shown + 1));
contents.addEventListener("change", () => {
  show(steps.indexOf(stepsOf(scenes[contents.selectedIndex])[0]));
  contents.blur();
});
addEventListener("hashchange", showAddress);
document.body.classList.add("stepped");
showAddress();
