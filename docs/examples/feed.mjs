/** The model behind an infinite scroll of /items. It has a bug: it uses replies from before a refresh. */
export class Feed {
  /** @type {number[]} */
  ids = [];
  loads = 0;
  hasFailed = false;
  #baseURL;
  #page = 0;
  #hasMore = true;

  /** @param {string} baseURL */
  constructor(baseURL) {
    this.#baseURL = baseURL;
  }

  async refresh() {
    await this.#load(1);
  }

  async loadMore() {
    if (this.#hasMore && this.loads === 0) await this.#load(this.#page + 1);
  }

  /** @param {number} page */
  async #load(page) {
    this.loads += 1;
    try {
      const items = await (await fetch(`${this.#baseURL}/items?page=${page}`)).json();
      this.ids = [...new Set([...(page > 1 ? this.ids : []), ...items.map((item) => item.id)])];
      [this.#page, this.#hasMore, this.hasFailed] = [page, items.length > 0, false];
    } catch {
      this.hasFailed = true;
    }
    this.loads -= 1;
  }
}
