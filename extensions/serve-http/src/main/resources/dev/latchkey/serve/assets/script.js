// Every page works without this. It adds completions, live progress and reports of clicks, and empties a session's page when it is left.
"use strict";

const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

function offerCompletions(box) {
  box.addEventListener("input", async () => {
    const typed = box.value;
    await pause(120);
    if (typed !== box.value) return;
    const query = new URLSearchParams({q: typed, access: box.dataset.complete, format: "os"});
    const reply = await fetch(`/suggest?${query}`, {redirect: "manual"}).catch(() => null);
    const [, completions] = reply?.ok ? await reply.json() : [typed, []];
    if (typed === box.value) box.list.replaceChildren(...completions.map(text => new Option(text)));
  });
}

async function keepCurrent(part) {
  for (let took = 0; ; ) {
    // Counting a large crawl takes the crawler's time, so a slow answer is asked for less often.
    await pause(Math.max(2000, 20 * took));
    if (document.hidden) continue;
    const began = performance.now();
    const reply = await fetch(part.dataset.refresh).catch(() => null);
    if (reply?.ok) part.innerHTML = await reply.text();
    part.classList.toggle("stale", !reply?.ok);
    took = performance.now() - began;
  }
}

function reportClicks(results) {
  const report = event => {
    const link = event.target.closest("h3 a");
    if (!link || event.button > 1) return;
    navigator.sendBeacon(`/click?${new URLSearchParams({q: results.dataset.clicks, url: link.href})}`);
  };
  results.addEventListener("click", report);
  results.addEventListener("auxclick", report);
}

// A browser may keep the page in its back/forward cache in spite of no-store, and show it again after the logout.
function forgetWhenLeft() {
  addEventListener("pagehide", event => event.persisted && document.documentElement.replaceChildren());
  addEventListener("pageshow", event => event.persisted && location.reload());
}

if (document.querySelector(".account .user")) forgetWhenLeft();
document.querySelectorAll("[data-complete]").forEach(offerCompletions);
document.querySelectorAll("[data-refresh]").forEach(keepCurrent);
document.querySelectorAll("[data-clicks]").forEach(reportClicks);
