// The GSA's stylesheets load common.js, uri.js and xmlhttp.js for the sake of its other scripts. Ours need nothing from them.
