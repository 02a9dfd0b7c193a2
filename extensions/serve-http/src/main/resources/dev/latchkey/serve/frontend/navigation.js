// Dynamic navigation. A stylesheet writes the first values of each attribute as links, and hands the rest to this, for "More".
(() => {
  "use strict";

  // Spelt as the stylesheet spells it, which finds the chosen values by comparing these. Marks of ASCII are escaped twice.
  const escapeTerm = text =>
    text.replace(/\W/gu, mark =>
      mark.codePointAt(0) > 128
        ? encodeURIComponent(mark)
        : "%25" + mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0"));

  class Navigation {
    #chosen = [];
    #furtherValues = new Map();
    #query;
    #otherParameters;
    #countPrefix;

    // All arguments but the last are escaped for an address already.
    constructor(chosenTerms, queryWithTerms, query, otherParameters, countsArePartial) {
      this.#query = query;
      this.#otherParameters = otherParameters;
      this.#countPrefix = countsArePartial ? "> " : "";
    }

    addSelectedAttr(term) {
      this.#chosen.push(term);
    }

    addAttrValues(listId, valuesWithCounts) {
      this.#furtherValues.set(listId, valuesWithCounts);
    }

    // The page calls this last, when its lists are there.
    init() {
      for (const [listId, values] of this.#furtherValues) {
        const name = document.getElementById(`${listId}_escaped`)?.textContent.trim();
        const items = values.map(([value, count]) => this.#itemFor(name, value, count));
        document.getElementById(`${listId}_more_less`)?.before(...items);
      }
    }

    displayMore(listId, showsAll) {
      for (const item of document.getElementById(listId).querySelectorAll("[data-further]")) {
        item.style.display = showsAll ? "" : "none";
      }
      document.getElementById(`more_${listId}`).classList.toggle("dn-hidden", showsAll);
      document.getElementById(`less_${listId}`).classList.toggle("dn-hidden", !showsAll);
    }

    // The link of a value that is chosen already takes it away.
    #itemFor(name, value, count) {
      const term = `inmeta:${name}%3D${escapeTerm(value)}`;
      const isChosen = this.#chosen.includes(term);
      const terms = (isChosen ? this.#chosen.filter(other => other !== term) : [...this.#chosen, term]).join("+");
      const path = window.GSA_getSearchRootPathPrefix?.() ?? "/search";
      const link = document.createElement("a");
      link.href = `${path}?${this.#otherParameters}&q=${this.#query}${terms && `+${terms}&dnavs=${terms}`}`;
      link.textContent = value;
      link.style.fontWeight = isChosen ? "bold" : "";
      const tally = document.createElement("span");
      tally.className = "dn-attr-c";
      tally.textContent = ` (${this.#countPrefix}${count})`;
      const item = document.createElement("li");
      item.dataset.further = "";
      item.style.display = "none";
      item.append(link, tally);
      return item;
    }
  }

  window.gsa ??= {};
  window.gsa.search = {...window.gsa.search, DynNavManager: Navigation};
})();
