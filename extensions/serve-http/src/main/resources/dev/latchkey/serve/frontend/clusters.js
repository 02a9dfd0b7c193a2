// Latchkey has no result clusters, so this hides the box that a stylesheet has drawn for them.
"use strict";

function cs_drawClusters() {
  document.getElementById("clustering")?.style.setProperty("display", "none");
}

function cs_loadClusters() {
  cs_drawClusters();
}
