# Numbered pages and offsets.
collections:
  books: {count: 45, item: {id: "{{n}}", title: "{{sentence}}", code: "{{uuid}}"}}
  shelves: {count: 25}
endpoints:
  flagged:
    path: /flagged
    item_path: "/flagged/{id}"
    collection: books
    paging: page
    size: {param: limit, default: 10, max: 100}
    body: {data: "{{items}}", more: "{{has_next}}"}
  from-zero:
    path: /from-zero
    collection: books
    paging: page
    base: 0
    size: 10
    body: {content: "{{items}}", last: "{{is_last}}"}
  counted:
    path: /counted
    collection: books
    paging: page
    size: {param: limit, default: 10}
    body: {data: "{{items}}", pages: "{{total_pages}}", total: "{{total}}"}
  bare:
    path: /bare
    collection: books
    paging: page
    size: {param: limit, default: 10}
    body: {data: "{{items}}"}
  bounded:
    path: /bounded
    collection: books
    paging: page
    size: 10
    past_end: error
    body: {data: "{{items}}"}
  pointed:
    path: /pointed
    collection: books
    paging: page
    size: 10
    body: {data: "{{items}}", next: "{{next}}"}
  linked:
    path: /linked
    collection: books
    paging: page
    size: {param: limit, default: 10}
  offsets:
    path: /offsets
    collection: books
    paging: offset
    size: {param: limit, default: 10, max: 100}
    body: {data: "{{items}}", total: "{{total}}"}
  flagged-offsets:
    path: /flagged-offsets
    collection: books
    paging: offset
    size: {param: limit, default: 10, max: 100}
    body: {data: "{{items}}", more: "{{has_more}}"}
  sifted:
    path: /sifted
    collection: books
    paging: offset
    size: 10
    post_filter: true
    body: {data: "{{items}}", more: "{{has_more}}"}
  next-urls:
    path: /next-urls
    collection: books
    paging: offset
    size: {param: limit, default: 10}
    body: {results: "{{items}}", next: "{{next_url}}"}
  shelves:
    path: /shelves
    paging: page
    size: 10
    body: {data: "{{items}}", more: "{{has_next}}"}
