import { createInterface } from "node:readline";
import { Feed } from "./feed.mjs";

const feed = new Feed(process.env.MOCKPAGER_URL);
const gestures = { appear: () => feed.loadMore(), more: () => feed.loadMore(), refresh: () => feed.refresh() };

console.log(JSON.stringify({ gestures: Object.keys(gestures) }));
for await (const line of createInterface(process.stdin)) {
  gestures[JSON.parse(line).do]?.();
  console.log(JSON.stringify({ ids: feed.ids, busy: feed.loads > 0, failed: feed.hasFailed }));
}
