# Lists to filter, sort, edit and fill memory with. `at` rises from item to item, and `score` is in no order.
version: 1
collections:
  events:
    count: 1000
    item: {id: "{{n}}", at: "{{time 2025-01-01T00:00:00Z 1s}}", score: "{{int 0 1000000000}}"}
  # About 900 bytes each, like the built-in photos.
  articles:
    count: 1000
    item:
      id: "{{n}}"
      uuid: "{{uuid}}"
      author: {name: "{{name}}", email: "{{email}}", company: "{{company}}"}
      images: [&image "{{image 1920 1280}}", *image, *image, *image, *image, *image]
      text: [&text "{{sentence}}", *text, *text, *text, *text, *text, *text, *text]
endpoints:
  events:
    path: /events
    paging: page
    filters:
      since: {field: at, op: ">="}
      above: {field: score, op: ">"}
    sort: {fields: [at, score]}
    body: &page {items: "{{items}}", total: "{{total}}"}
  reversible:
    path: /reversible
    collection: events
    paging: page
    sort: {order_param: order}
    body: *page
  editable:
    path: /editable
    item_path: "/editable/{id}"
    collection: events
    paging: page
    filters:
      above: {field: score, op: ">"}
    sort: {fields: [score]}
    writes: [create, update, delete]
    body: *page
  search:
    path: /search
    methods: [GET, POST]
    collection: events
    paging: page
    vary_by: query
    body: *page
  articles:
    path: /articles
    paging: page
    body: *page
