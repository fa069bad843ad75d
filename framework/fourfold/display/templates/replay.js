// A replay's slider shows one frame. A frame may wait in a template, so that a long episode opens at once.
document.addEventListener("input", ({target}) => {
  const frames = target.closest(".replay")?.querySelectorAll(".frame") ?? [];
  frames.forEach((frame, step) => { frame.hidden = step !== target.valueAsNumber; });
  const waiting = frames[target.valueAsNumber]?.querySelector("template");
  waiting?.replaceWith(waiting.content);
});
