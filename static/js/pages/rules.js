import "./plain.js";
import "../ui/counter.js";
import { on } from "../ui/dom.js";

const address = new URLSearchParams(location.search).get("game");

// Switching language keeps the chapter being read.
on("click", "a.language", (link) => {
  const chapters = [...document.querySelectorAll("section[id]:not([hidden])")];
  const reading = chapters.find((chapter) => chapter.getBoundingClientRect().bottom > 120);
  if (scrollY && reading) link.hash = reading.id;
  if (address) link.search = new URLSearchParams({ game: address, lang: link.lang });
});

if (address) import("../table-rules.js").then(({ showTable }) => showTable(address));
