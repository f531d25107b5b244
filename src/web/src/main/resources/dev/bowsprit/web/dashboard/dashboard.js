// Conveniences only: every page can be read and every form sent without this script.
"use strict";

const SCROLLED = ".journal, .scroll";
const FOLLOWED = "[data-follows]";
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const drawn = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
const refreshOf = (page) => Number(page.querySelector("[data-refresh]")?.dataset.refresh);
let refreshSeconds = refreshOf(document);
let latestFetch = 0;

/** Replaces the parts of the page that have changed, unless the reader is in the middle of something there. */
async function redraw(address) {
  const turn = ++latestFetch;
  const response = await fetch(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || turn !== latestFetch) return;
  for (const notice of document.querySelectorAll("[data-passing]")) notice.hidden = !page.getElementById(notice.id);
  let isHeldBack = false;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (!part || drawn.get(fresh.id) === fresh.innerHTML) continue;
    if (isInUse(part)) {
      isHeldBack = true;
    } else {
      drawn.set(fresh.id, fresh.innerHTML);
      replace(part, fresh);
    }
  }
  if (!isHeldBack) refreshSeconds = refreshOf(page);
}

/** Keeps the reader's place in the journal, on the board and at the end of a log. */
function replace(part, fresh) {
  const { scrollLeft = 0, scrollTop = 0 } = part.querySelector(SCROLLED) ?? {};
  part.replaceChildren(...fresh.childNodes);
  part.querySelector(SCROLLED)?.scrollTo(scrollLeft, scrollTop);
  if (part.matches(FOLLOWED)) part.scrollTop = part.scrollHeight;
}

function isInUse(part) {
  const selection = getSelection();
  const isReadFurtherUp = part.matches(FOLLOWED) && part.scrollHeight - part.scrollTop - part.clientHeight > 40;
  return isReadFurtherUp || part.querySelector(":focus-visible") || (!selection.isCollapsed && selection.containsNode(part, true));
}

async function keepFresh() {
  while (refreshSeconds > 0) {
    await pause(refreshSeconds);
    if (!document.hidden) await redraw(location.href).catch(console.debug);
  }
}

for (const log of document.querySelectorAll(FOLLOWED)) log.scrollTop = log.scrollHeight;

// A double click sends a form once, and its second half presses nothing on the page that the first has led to.
addEventListener("click", (click) => {
  if (click.detail > 1 && click.target.type === "submit") click.preventDefault();
});
let lastSent = -Infinity;
addEventListener("submit", (sending) => {
  if (sending.target.method !== "post") return;
  if (sending.timeStamp - lastSent < 2000) sending.preventDefault();
  else lastSent = sending.timeStamp;
});

for (const form of document.querySelectorAll("form[data-instant]")) {
  form.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
    redraw(location.href).catch(console.debug);
  });
}

for (const button of document.querySelectorAll("[data-types]")) {
  button.addEventListener("click", () => {
    const box = button.form.elements.text;
    box.value = `${box.value}\n${button.dataset.types}`.trimStart();
    box.focus();
  });
}

for (const box of document.querySelectorAll("textarea")) {
  box.addEventListener("keydown", (key) => {
    if (key.key === "Enter" && (key.ctrlKey || key.metaKey)) box.form.requestSubmit();
  });
}

keepFresh();
