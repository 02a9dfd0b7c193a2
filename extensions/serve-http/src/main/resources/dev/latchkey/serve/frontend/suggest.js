// Suggestions in a front end's page, under the names that the GSA's stylesheets call. A page may load this more than once.
(() => {
  "use strict";
  if (window.ss_sf) return;

  // The server has put the page's key after this script's address.
  const script = new URL(document.currentScript.src);
  const key = script.hash.slice(1);
  const attached = new WeakSet();
  const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

  async function suggestionsFor(typed, form) {
    if (!key || !typed.trim()) return [];
    const address = new URL("suggest", script);
    const limits = [window.ss_g_max_to_display, window.ss_max_to_display, 10].filter(limit => limit > 0);
    address.search = new URLSearchParams({q: typed, max: Math.min(...limits), format: "os", page_key: key});
    for (const name of ["site", "client"]) {
      if (form?.elements[name]?.value) address.searchParams.set(name, form.elements[name].value);
    }
    const reply = await fetch(address, {credentials: "omit"}).catch(() => null);
    return reply?.ok ? (await reply.json())[1] : [];
  }

  // Takes the page's own table, with the classes that its styles know.
  function attach(box, table) {
    if (attached.has(box)) return;
    attached.add(box);
    let typed = box.value;
    let suggestions = [];
    let chosen = -1;
    let latestRequest = 0;

    function show(texts) {
      suggestions = texts;
      table.replaceChildren();
      texts.forEach((text, index) => {
        const row = table.insertRow();
        row.id = `${table.id}_${index}`;
        row.setAttribute("role", "option");
        Object.assign(row.insertCell(), {className: "ss-gac-c", textContent: text});
        row.addEventListener("mousemove", () => highlight(index));
        row.addEventListener("click", () => {
          box.value = text;
          close();
          box.form?.requestSubmit();
        });
      });
      table.style.visibility = texts.length ? "visible" : "hidden";
      box.setAttribute("aria-expanded", texts.length > 0);
      highlight(-1);
    }

    function highlight(index) {
      chosen = index;
      for (const row of table.rows) {
        row.className = row.rowIndex === index ? "ss-gac-b ac-row ac-active" : "ss-gac-a ac-row";
        row.setAttribute("aria-selected", row.rowIndex === index);
      }
      box.setAttribute("aria-activedescendant", table.rows[index]?.id ?? "");
    }

    function close() {
      latestRequest++;
      show([]);
    }

    table.setAttribute("role", "listbox");
    box.setAttribute("role", "combobox");
    box.setAttribute("aria-controls", table.id);
    box.autocomplete = "off";
    close();

    box.addEventListener("input", async () => {
      const request = ++latestRequest;
      typed = box.value;
      await pause(window.ss_wait_millisec ?? 150);
      if (request !== latestRequest) return;
      const texts = await suggestionsFor(typed, box.form);
      if (request === latestRequest) show(texts);
    });
    box.addEventListener("keydown", event => {
      const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
      if (event.key === "Escape") close();
      if (!step || event.isComposing || !suggestions.length) return;
      event.preventDefault();
      // What was typed is one more stop, between the last suggestion and the first.
      const stops = suggestions.length + 1;
      highlight(((chosen + 1 + step + stops) % stops) - 1);
      box.value = suggestions[chosen] ?? typed;
    });
    box.addEventListener("blur", close);
    // The box keeps the focus, or the list would close before the click.
    table.addEventListener("mousedown", event => event.preventDefault());
  }

  function newTableBelow(box) {
    const table = Object.assign(document.createElement("table"), {id: `suggest_${box.name}`, className: "ac-renderer"});
    const holder = document.createElement("div");
    holder.append(table);
    box.after(holder);
    return table;
  }

  function attachToStockForm() {
    const box = document.getElementById(window.ss_form_element ?? "suggestion_form")?.elements?.q;
    const table = document.getElementById(window.ss_popup_element ?? "search_suggest");
    if (box instanceof HTMLInputElement && table instanceof HTMLTableElement) attach(box, table);
    return box;
  }

  // The page calls these when it has loaded, and after each key in its box.
  window.ss_sf = () => attachToStockForm()?.focus?.();
  window.ss_handleKey = () => void attachToStockForm();
  addEventListener("DOMContentLoaded", attachToStockForm);

  // The XHTML stylesheet names its boxes, and has no table.
  window.sgst = name => {
    const box = document.getElementById(name) ?? document.getElementsByName(name)[0];
    if (box instanceof HTMLInputElement && !attached.has(box)) attach(box, newTableBelow(box));
  };
})();
