# Differences from the real server:
# - Without _page it sends the first page. json-server sends a bare array of everything.
version: 1

collections:
  json-server:
    count: 95
    item: {id: "{{n:string}}", title: "{{sentence}}", views: "{{int 0 1000}}"}

endpoints:
  json-server:
    description: json-server 1.x; _page and _per_page, until next is null, as the last page repeats past the end
    path: /items
    paging: page
    position: _page
    size: {param: _per_page, default: 10}
    past_end: last-page
    invalid: default
    body:
      first: "{{first}}"
      prev: "{{prev}}"
      next: "{{next}}"
      last: "{{last}}"
      # json-server counts an empty list as one page, where total_pages gives 0.
      pages: "{{last}}"
      items: "{{total}}"
      data: "{{items}}"
    skip: [short-page, empty-page, trailing-page, size-cap]
