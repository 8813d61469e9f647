// Runs on every page, before its cells.
import {isDropped, siteUrl} from "./links.js";

// Framework's template states no language, and forbids zooming.
document.documentElement.lang = "en-GB";
document.querySelector("meta[name=viewport]")!.setAttribute("content", "width=device-width, initial-scale=1");

const current = document.querySelector<HTMLElement>("header [aria-current]");
if (current) current.parentElement!.scrollLeft = current.offsetLeft - innerWidth / 2 + current.offsetWidth / 2;

if (isDropped()) {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href]:not([href^='#'])")) {
    const url = new URL(link.href);
    if (!url.href.startsWith(siteUrl(""))) continue;
    url.searchParams.set("source", "dropped");
    link.href = url.href;
  }
  const banner = Object.assign(document.createElement("p"), {className: "banner"});
  const leave = Object.assign(document.createElement("a"), {href: location.pathname, text: "Show this site’s study"});
  banner.append("You are looking at your own dumps, which stay in this browser. ", leave);
  document.querySelector("header")!.append(banner);
}
