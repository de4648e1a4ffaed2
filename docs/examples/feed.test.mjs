import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { Feed } from "./feed.mjs";

test("new items cause no repeats", async () => {
  const baseURL = `${process.env.MOCKPAGER_URL}/_sandbox/${randomUUID()}`;
  const control = async (method, route, body) =>
    (await fetch(`${baseURL}/_mockpager/${route}`, { method, body: JSON.stringify(body) })).json();
  await control("PUT", "sandbox", { scenarios: ["insert-few"] });

  const feed = new Feed(baseURL);
  for (let page = 1; page <= 3; page++) await feed.loadMore();

  const verdict = await control("POST", "verdict", { ids: feed.ids, scope: "visited" });
  assert.equal(verdict.result, "pass", JSON.stringify(verdict.findings));
});
