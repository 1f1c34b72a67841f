const [words, group, shown] = ["words", "group", "shown"].map(id => document.getElementById(id));
// Without accents or the dot of i, so that any case and any keyboard find a word.
const fold = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");
const items = [...document.querySelectorAll("details")].map(item => [item, fold(item.textContent)]);

function filter() {
  const sought = fold(words.value).split(/\s+/);
  for (const [item, text] of items) {
    const inGroup = !group.value || item.dataset.group === group.value;
    item.hidden = !(inGroup && sought.every(word => text.includes(word)));
  }
  shown.textContent = `${items.filter(([item]) => !item.hidden).length} ${shown.dataset.unit}`;
}

group.hidden = group.options.length < 3;
words.oninput = group.oninput = filter;
filter();
