// Screenshots of pages, wide and at phone width, light and dark, with any errors and faults of layout.
//   npx tsx scripts/screenshot.mjs 'traces.html?problem=3' [--study DIR | --data DIR] [--views wide-light,phone-dark]
// --axe checks accessibility, and --piece 1500 cuts a tall page into pictures of that height.
import {parseArgs} from "node:util";
import {axeViolations, launch, PHONE, settled, watchedPage, WIDE} from "../test/support/chromium.js";
import {geometryFaults} from "../test/support/geometry.js";
import {builtPages, host} from "../test/support/host.js";

const {values, positionals: paths} = parseArgs({
  allowPositionals: true,
  options: {
    study: {type: "string"},
    data: {type: "string"},
    views: {type: "string", default: "wide-light,phone-dark"},
    out: {type: "string", default: "dist/screenshots"},
    piece: {type: "string"},
    axe: {type: "boolean"}
  }
});
const pageOf = (path) => /^[\w-]*/.exec(path)[0] || "index";
const data = values.study
  ? await (await import("../loaders/site/data.js")).siteData(values.study, {sample: false})
  : values.data;
const server = await host(await builtPages([...new Set(paths.map(pageOf))]), data);
const browser = await launch();
const faults = [];
try {
  const page = await watchedPage(browser, server.url, faults);
  for (const [i, path] of paths.entries()) {
    await page.goto(server.url + path);
    for (const view of values.views.split(",")) {
      const [size, colorScheme] = view.split("-");
      await page.setViewportSize(size === "phone" ? PHONE : WIDE);
      await page.emulateMedia({colorScheme});
      await settled(page).catch(() => faults.push(`${path} is still loading`));
      const name = `${values.out}/${pageOf(path)}${i || ""}-${view}`;
      const {width, height} = await page.locator("html").boundingBox();
      const piece = values.piece ? +values.piece : height;
      for (let y = 0; y < height; y += piece) {
        const file = `${name}${y ? `-${y / piece}` : ""}.png`;
        await page.screenshot({path: file, fullPage: true, clip: {x: 0, y, width, height: piece}});
        console.log(file);
      }
      faults.push(...(await geometryFaults(page)).map((fault) => `${name}: ${fault}`));
      if (values.axe) faults.push(...(await axeViolations(page)));
    }
  }
} finally {
  for (const fault of faults) console.error(fault);
  await browser.close();
  server.close();
}
