// Without this script the report can still be read, so the controls stay hidden until it runs.
const controls = document.getElementById("Controls");
const query = controls.querySelector("input");
const verdict = controls.querySelector("select");
const button = controls.querySelector("button");
const articles = [...document.querySelectorAll("article")];
const proofs = [...document.querySelectorAll("article:not(.minor) .proof")];
const plain = (text) => text.normalize("NFKC").toLowerCase();
let texts; // of the articles, read at the first search so that the page opens sooner

function filter() {
  const words = plain(query.value).split(/\s+/).filter(Boolean);
  if (words.length) texts ??= articles.map((node) => plain(node.textContent));
  articles.forEach((node, index) => {
    const wanted = !verdict.value || node.dataset.verdict === verdict.value;
    node.hidden = !(wanted && words.every((word) => texts[index].includes(word)));
  });
  const shown = articles.filter((node) => !node.hidden).length;
  document.body.classList.toggle("filtered", Boolean(verdict.value || words.length));
  document.getElementById("Nothing").hidden = shown > 0 || !articles.length;
  controls.querySelector("output").value = `${shown} of ${articles.length}`;
}

// A link must reach its target even when it is folded, or the filter hides it.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden], .filtered .overview")) {
    query.value = verdict.value = "";
    filter();
  }
  const fold = target.querySelector(":scope.minor > details") ?? target.closest("details");
  if (fold) fold.open = true;
  target.scrollIntoView();
}

function nameButton() {
  button.textContent = proofs.every((proof) => proof.open) ? "Fold proofs" : "Unfold proofs";
}

controls.addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});
button.addEventListener("click", () => {
  const open = proofs.some((proof) => !proof.open);
  for (const proof of proofs) proof.open = open;
  nameButton();
});
for (const proof of proofs) proof.addEventListener("toggle", nameButton);
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  // No hashchange comes from a link to where we already are.
  if (event.target.closest("a")?.getAttribute("href") === location.hash) reveal(location.hash);
});
// Paper cannot be unfolded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .witness)")];
  for (const fold of folded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
});
button.hidden = !proofs.length;
controls.hidden = false;
nameButton();
filter();
reveal(location.hash);
