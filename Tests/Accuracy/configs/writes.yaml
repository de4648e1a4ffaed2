# Lists that their reader changes, and lists that belong to the items of another.
collections:
  feed: {count: 45, item: {id: "{{n}}", text: "{{word}}", liked: false}}
  tickets: {count: 45, item: {id: "{{n}}", state: open, read: false, kind: "{{pick a b c}}"}}
  orders: {count: 12, item: {id: "{{n}}"}}
  lines: {parent: orders, count: 0..25, item: {id: "ln_{{n}}", order: "{{parent}}"}}
  threads: {count: 7, item: {id: "{{n}}"}}
  comments: {parent: threads, count: 1..4, item: {id: "c_{{n}}", thread: "{{parent}}"}}
endpoints:
  feed:
    path: /feed
    item_path: "/feed/{id}"
    paging: offset
    size: 10
    writes: [create, update, delete]
    body: {data: "{{items}}", more: "{{has_more}}"}
  tickets:
    path: /tickets
    item_path: "/tickets/{id}"
    paging: page
    size: {param: limit, default: 10}
    filters: {state: state, kind: kind}
    writes: [update]
    body: {data: "{{items}}", more: "{{has_next}}"}
  like:
    path: "/likes/{id}"
    methods: [POST]
    change: {collection: feed, update: {id: "{{param id}}", set: {liked: true}}}
    body: {ok: true}
  orders:
    path: /orders
    item_path: "/orders/{id}"
    writes: [delete]
    paging: page
    size: 10
    body: {data: "{{items}}", more: "{{has_next}}"}
  lines:
    path: "/orders/{order}/lines"
    parent: order
    paging: page
    size: 10
    body: {data: "{{items}}", more: "{{has_next}}"}
  threads:
    path: /threads
    paging: cursor
    size: 3
    body: {data: "{{items}}", next: "{{next}}"}
  comments:
    path: "/threads/{thread}/comments"
    parent: thread
    paging: cursor
    size: 10
    body: {data: "{{items}}", next: "{{next}}"}
