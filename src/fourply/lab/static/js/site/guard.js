// `fourply site` copies this into index.html as a classic script, because it speaks when modules
// cannot load at all. It must parse in old browsers, so it keeps to the syntax of 2015.

(() => {
  const root = document.documentElement;

  function stop(text, action) {
    if (root.dataset.unfit) return;
    root.dataset.unfit = "true";
    const show = () => {
      const note = document.createElement("p");
      note.id = "unfit";
      note.className = "note warn";
      note.setAttribute("role", "alert");
      note.textContent = `${text} `;
      if (action) {
        const button = note.appendChild(document.createElement("button"));
        button.className = "button";
        button.textContent = action;
        button.addEventListener("click", () => location.reload());
      }
      const main = document.querySelector("main");
      main.insertBefore(note, main.firstChild);
    };
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
    else show();
  }

  function isRecent() {
    return (
      "withResolvers" in Promise &&
      "toWellFormed" in String.prototype &&
      "Worker" in window &&
      CSS.supports("selector(&)")
    );
  }

  /** The page may be an old one from the cache, whose files have gone. */
  function recover(missing) {
    const failed = () =>
      stop("A part of the lab could not be downloaded. Check your connection.", "Try again");
    const compare = (page) => {
      if (page.indexOf('id="site"') < 0 || page.indexOf(missing) >= 0) failed();
      else if (performance.getEntriesByType("navigation")[0].type !== "reload") location.reload();
      else stop("The lab has just been updated. Wait a minute, then reload the page.", "Reload");
    };
    fetch(location.href, { cache: "reload" })
      .then((response) => response.text())
      .then(compare, failed);
  }

  if (location.protocol === "file:") {
    stop(
      "A browser cannot run the lab straight from a folder. Open the link that your instructor " +
        "gave you. If the site is yours, put this folder on a web host, such as GitHub Pages.",
    );
  } else if (!isRecent()) {
    stop(
      "This browser is too old for the lab. Update it, or use a recent Chrome, Edge or Firefox.",
    );
  } else if (!("WebAssembly" in window)) {
    stop(
      "The lab needs WebAssembly, which is off in this browser. Allow it, or use another browser.",
    );
  }

  let isRecovering = false;
  const onError = (event) => {
    const tag = event.target;
    const isNeeded = tag.tagName === "SCRIPT" || tag.rel === "stylesheet";
    if (!isNeeded || isRecovering || root.dataset.unfit) return;
    isRecovering = true;
    recover(tag.getAttribute("src") || tag.getAttribute("href"));
  };
  addEventListener("error", onError, true);
})();
