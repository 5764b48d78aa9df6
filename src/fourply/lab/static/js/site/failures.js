// What can go wrong with the site's Python, in words that say what to do.

import { ApiError } from "../errors.js";
import { isOutdated } from "./manifest.js";

const MESSAGES = {
  download: "A part of the lab could not be downloaded. Check your connection, then try again.",
  outdated: "The lab has been updated since this page was opened. Reload the page to go on.",
  memory: "There is not enough memory for the lab. Close other tabs and programs, then try again.",
  browser:
    "This browser cannot run the lab's Python. Update it, or use a recent Chrome, Edge or Firefox.",
  crash: "The lab's Python stopped because of an error. Your work is not lost. Try again.",
};

/** Its `code` is a key of MESSAGES. */
export class SiteError extends ApiError {}

export async function siteError(kind) {
  const code = kind === "download" && (await isOutdated()) ? "outdated" : kind;
  return new SiteError(MESSAGES[code], 503, code);
}
