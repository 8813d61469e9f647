import {widthRuler} from "../ui/ruler.js";

/** Scrolls a frame to its first marked passage. That takes a layout, so it gives an empty block to put beside the frame. */
export function scrollToFirstMark(frame: HTMLElement): HTMLElement {
  return widthRuler(() => {
    const mark = frame.querySelector("mark.match");
    if (!mark) return;
    frame.scrollTop += mark.getBoundingClientRect().top - frame.getBoundingClientRect().top - frame.clientHeight / 3;
  });
}
