// What `fourply site` wrote into index.html, or null in the local lab.

export const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");

/** The site's folder. Two sites on one host differ in this alone. */
export const home = new URL(".", location.href);

/** Whether the host now has another version of the site. Asking also renews the cached page. */
export async function isOutdated() {
  try {
    const response = await fetch(location.href, { cache: "reload" });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [theirs, ours] = [page, document].map(versionOf);
    return page.getElementById("site") !== null && theirs !== ours;
  } catch {
    return false;
  }
}

function versionOf(page) {
  const scripts = [...page.querySelectorAll("#site, script[src]")];
  return scripts.map((script) => script.getAttribute("src") ?? script.textContent).join();
}
