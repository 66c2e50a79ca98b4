// Shows the notice in a browser older than those of oldest_browsers.json. This is a classic script
// in ES5, because such a browser may not even parse the modules.
/** @type {HTMLElement} */ (document.getElementById("old-browser")).hidden =
  // Of what the pages need, Firefox got this last.
  "Intl" in window &&
  "Segmenter" in Intl &&
  // Safari and Chrome got these last.
  "toWellFormed" in String.prototype &&
  CSS.supports("selector(&)");
