// A page that shows a code answers a post. With this, a reload or Back asks for the page afresh,
// where the browser would show an error or offer to post the form again.
history.replaceState(null, "");
