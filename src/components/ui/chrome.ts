// Runs on every page, before its cells.
import {isDropped, pageLink, siteUrl} from "./links.js";
import {keepPlace} from "./place.js";

// Framework's template states no language, and forbids zooming.
document.documentElement.lang = "en-GB";
document.querySelector("meta[name=viewport]")!.setAttribute("content", "width=device-width, initial-scale=1");

const current = document.querySelector<HTMLElement>("header [aria-current]");
const {x = 0, width = 0} = current?.getBoundingClientRect() ?? {};
current?.closest("nav")?.scrollBy(x + width / 2 - innerWidth / 2, 0);

// The links of the navigation and of the prose keep to the study and the comparison that are shown.
const links = [...document.querySelectorAll<HTMLAnchorElement>("a[href]:not([href^='#'])")]
  .filter(({href, search}) => href.startsWith(siteUrl("")) && !search)
  .map((link) => ({link, hash: link.hash, page: link.href.slice(siteUrl("").length).replace(/(\.html)?(#.*)?$/, "")}))
  .filter(({page}) => !page.includes("."));
const relink = () => links.forEach(({link, hash, page}) => (link.href = pageLink(page || "index") + hash));
addEventListener("comparison", relink);

if (isDropped()) {
  relink();
  const banner = Object.assign(document.createElement("p"), {className: "banner"});
  const leave = Object.assign(document.createElement("a"), {href: location.pathname, text: "Show this site’s study"});
  banner.append("You are looking at your own dumps, which stay in this browser. ", leave);
  document.querySelector("header")!.append(banner);
}

keepPlace(document.querySelector("main")!);
