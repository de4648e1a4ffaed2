// The list of the latest walk, with what became of each item. A long list has many items to a cell.

const MAP_CELLS = 500;
/** Up to here, cells are large enough to carry a label. */
const LABELLED_CELLS = 300;

const FATES = {
  once: "served once",
  twice: "served twice",
  never: "never served",
  inserted: "inserted",
  deleted: "deleted",
};

/**
 * @param {ListMap} map
 * @param {ID[]} chosenIDs Those of the selected request, which are underlined.
 */
function showMap(map, chosenIDs) {
  const { collection, cells, cell_size: cellSize } = map;
  const isLabelled = cellSize === 1 && cells.length <= LABELLED_CELLS;
  const chosen = cellSize === 1 ? chosenIDs.map(idText) : [];
  const totals = Object.keys(FATES).map((fate) => [fate, cells.reduce((sum, cell) => sum + cell[fate], 0)]);
  const grid = byId("map-cells");

  byId("map-empty").hidden = collection !== null;
  grid.hidden = byId("map-legend").hidden = cells.length === 0;
  setText(byId("map-summary"), collection === null ? "" : summaryOf(map));
  grid.classList.toggle("labelled", isLabelled);
  grid.setAttribute("aria-label", describeFates(Object.fromEntries(totals)));
  redraw(grid, [map, chosen], () => cells.map((cell) => {
    const id = idText(cell.id);
    const node = element(`span.cell.${fateOf(cell)}`, isLabelled && shortLabel(id));
    node.classList.toggle("partly", cell.once > 0 && cell.never > 0);
    node.classList.toggle("inserted", cell.inserted > 0);
    node.classList.toggle("deleted", cell.deleted > 0);
    node.classList.toggle("chosen", chosen.includes(id));
    node.title = `${cellSize === 1 ? id : `From ${id}`}: ${describeFates(cell)}`;
    return node;
  }));
  redraw(byId("map-legend"), totals, () => totals.map(([fate, count]) =>
    element("li", element(`span.cell.${fate}`), element("b", grouped(count)), ` ${FATES[fate]}`)));
}

/** @type {(map: ListMap) => string} */
function summaryOf({ collection, params, total, cell_size: cellSize, tracked }) {
  return [
    collection,
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
    counted(total, "item"),
    cellSize > 1 && `${grouped(cellSize)} to a cell`,
    !tracked && "too many requests to track",
  ].filter(Boolean).join(" · ");
}

/**
 * The most telling fate colours the cell, so that one repeat shows among a billion items.
 * @type {(cell: MapCell) => string}
 */
const fateOf = (cell) => (cell.twice > 0 ? "twice" : cell.once > 0 ? "once" : "never");

/** @type {(counts: Record<string, number>) => string} */
const describeFates = (counts) =>
  Object.entries(FATES).filter(([fate]) => counts[fate] > 0).map(([fate, name]) => `${grouped(counts[fate])} ${name}`)
    .join(", ");

/**
 * "SKU-000021" as "21". Ids differ most at their ends.
 * @type {(id: string) => string}
 */
const shortLabel = (id) => id.slice(-3).replace(/^0+(?=\d+$)/, "");
