// What must happen in the browser. NiceGUI gives `emitEvent`, `getElement` and `download`.
const VERDICT_PAUSE = 300, TYPING_PAUSE = 800; // milliseconds
let lastVerdict = -Infinity, lastLetter = -Infinity;
const charts = new Map(); // by element: the calls to its chart, which wait for it in order

function withChart(id, use) {
  const ready = async () => {
    while (!getElement(id)?.chart) await new Promise((done) => setTimeout(done, 5));
  };
  const earlier = charts.get(id) ?? ready();
  charts.set(id, earlier.then(() => use(getElement(id).chart)).catch(console.error));
}

const ppimine = {
  // A formatter's string would be taken for HTML or a template, so these give plain text.
  draw(id, options) {
    options.series[0].label.formatter = (item) => item.data.text;
    options.tooltip.formatter = (item) =>
      Object.assign(document.createElement("div"), { className: "tip", textContent: item.data.tip });
    withChart(id, (chart) => {
      const { clientWidth, clientHeight } = chart.getDom();
      if (clientWidth != chart.getWidth() || clientHeight != chart.getHeight()) chart.resize();
      chart.setOption(options, true);
    });
  },

  select(id, edge) {
    withChart(id, (chart) => {
      const mark = (type, dataIndex) => chart.dispatchAction({ type, dataType: "edge", dataIndex });
      if (chart.chosen != null) mark("unselect", chart.chosen);
      if ((chart.chosen = edge) != null) mark("select", edge);
    });
  },

  savePicture(id, kind) {
    withChart(id, async (chart) => {
      const svg = chart.renderToSVGString();
      if (kind == "svg") return download(new Blob([svg]), "network.svg", "image/svg+xml");
      const image = new Image();
      image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      await image.decode();
      const canvas = new OffscreenCanvas(3 * chart.getWidth(), 3 * chart.getHeight());
      canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
      download(await canvas.convertToBlob(), "network.png", "image/png");
    });
  },

  moveTo(url) {
    if (url != location.pathname + location.search) history.pushState(null, "", url);
  },

  reveal(id, subject) {
    const panel = getHtmlElement(id);
    if (panel.dataset.subject != (panel.dataset.subject = `${subject}`)) panel.scrollTop = 0;
    document.querySelector("tr.chosen")?.scrollIntoView({ block: "nearest" });
    panel.firstElementChild.scrollIntoView({ block: "nearest" });
  },

  showChosen() {
    const parts = [...document.querySelectorAll("mark.chosen")];
    for (const part of [parts.at(-1), parts[0]]) part?.scrollIntoView({ block: "nearest" });
  },

  // Messages about the files stand above the findings, and stay in view.
  showFindings() {
    for (const part of [".findings", ".notes:not(:empty)"]) {
      document.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  },

  sendText(limit) {
    const text = document.querySelector("textarea").value;
    emitEvent("pasted", text.length <= limit && text.toWellFormed());
  },

  sendExample(text) {
    emitEvent("pasted", (document.querySelector("textarea").value = text));
  },

  // Quasar would send the files that fit, and drop the others.
  allOrNone(files, bytes, number) {
    const size = files.reduce((sum, file) => sum + file.size, 0);
    return size <= bytes && files.length <= number ? files : [];
  },

  // A card that is still fading in has not been seen, and a run of quick presses is one verdict.
  press(key) {
    const card = document.querySelector(".turn");
    if ("ar".includes(key)) {
      const hasty = performance.now() - lastVerdict < VERDICT_PAUSE || card.getAnimations().length;
      lastVerdict = performance.now();
      if (hasty) return;
    }
    emitEvent("pressed", key, Number(card.dataset.turn));
  },
};

addEventListener("popstate", () => emitEvent("moved", location.search));

// The letters of a word are no shortcuts, even if its field has gone or never had the focus.
addEventListener("keydown", (event) => {
  const card = document.querySelector(".turn");
  if (!card || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key?.toLowerCase() ?? "";
  const inField = event.target.matches("input");
  const typing = inField || performance.now() - lastLetter < TYPING_PAUSE;
  if (["enter", "escape"].includes(key) && !event.isComposing) {
    lastLetter = -Infinity;
    if (inField) event.target.blur();
  } else if (!typing && /^[arsuv0-9]$/.test(key)) {
    if (!event.repeat) ppimine.press(key);
  } else if (/^\S$/.test(key)) {
    lastLetter = performance.now();
    if (typing || !"xy".includes(key)) return;
    event.preventDefault();
    card.querySelector(`input[data-key=${key}]`)?.focus();
  }
});

// A file that is dropped beside its zone would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
