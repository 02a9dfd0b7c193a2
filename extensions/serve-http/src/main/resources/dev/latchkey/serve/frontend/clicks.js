// Reports a click on a result. The GSA's stylesheets mark its link with ctype="c" and its rank on the page.
(() => {
  "use strict";
  const endpoint = new URL("click", document.currentScript.src);

  // A file on a share is linked by way of the server, and known by its own address.
  const documentAt = link => link.href.replace(`${endpoint.origin}/smb/`, "smb://");

  function report(event) {
    const link = event.target.closest?.("a[ctype=c][href]");
    if (!link || event.button > 1) return;
    const asked = new URLSearchParams(location.search);
    // The stylesheet's page_query is escaped already.
    const query = window.page_query ?? encodeURIComponent(asked.get("q") ?? "");
    const others = new URLSearchParams({
      ct: "c",
      r: link.getAttribute("rank") ?? "",
      url: documentAt(link),
      site: window.page_site || asked.get("site") || "",
      s: window.page_start || asked.get("start") || 0,
    });
    // The page is about to be left, and a report that is lost must not trouble the searcher.
    fetch(`${endpoint}?q=${query}&${others}`, {mode: "no-cors", credentials: "omit", keepalive: true}).catch(() => null);
  }

  addEventListener("click", report, true);
  addEventListener("auxclick", report, true);
})();
