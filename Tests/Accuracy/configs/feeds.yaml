# The kinds of paging that the built-in endpoints lack.
collections:
  posts: {count: 45, item: {id: "{{n}}", text: "{{word}}"}}
  mail: {count: 45, item: {id: "m{{n}}", subject: "{{word}}"}}
endpoints:
  posts:
    path: /posts
    paging: cursor
    before: before
    size: 10
    body: {data: "{{items}}", next: "{{next}}", prev: "{{prev}}"}
  log:
    path: /log
    collection: posts
    paging: keyset
    size: 10
    body: {data: "{{items}}", more: "{{has_more}}"}
  timeline:
    path: /timeline
    collection: posts
    paging: keyset
    key: -id
    position: max_id
    size: 10
    filters: {since_id: {field: id, op: ">"}}
    body: {data: "{{items}}", next: "{{next}}"}
  mail:
    path: /mail
    item_path: "/mail/{id}"
    paging: offset
    size: 10
    vary_by: q
    writes: [delete]
    body: {data: "{{items}}", more: "{{has_more}}"}
