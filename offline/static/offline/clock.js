// A kept page carries no reading of the server's clock. This gives time.js, which needs one and
// passes it on to pages that Back returns to, the last that this tab had.
(() => {
  let offsetMs = 0;
  try {
    offsetMs = Number(sessionStorage.getItem("pyramid.clock-offset"));
  } catch {
    // Without storage, nothing is passed on either.
  }
  document.documentElement.dataset.serverTime = String(Date.now() + offsetMs);
})();
