# Endpoints whose requests and replies are more than a page of items, for test_openapi.py.
collections:
  notes:
    count: 5
    item:
      id: "{{n}}"
      text: "{{word}}"
      done: false
      at: "{{time_as 1704099600000 1s}}"
      score: "{{nullable 0.5 int 1 9}}"
  comments: {parent: notes, count: 2, item: {id: "c{{n}}", note: "{{parent}}"}}

endpoints:
  notes: {path: /notes, item_path: "/notes/{id}", paging: page, writes: [create, update, delete], etag: true}
  finish:
    path: "/notes/{id}/done"
    methods: POST
    change: {collection: notes, update: {id: "{{param id}}", set: {done: true}}}
    body: {ok: true}
  retitle:
    path: /retitle
    methods: POST
    change: {collection: notes, update: {id: "{{param note}}", set: {text: "{{param text}}", by: "{{param by?}}"}}}
    body: {ok: true}
  remembering:
    collection: notes
    path: /remembering
    paging: cursor
    filters: {done: done}
    required: done
    cursor_params: forbidden
    size: 3
    body: {rows: "{{items}}", next: "{{next}}"}
  comments: {path: "/notes/{note}/comments", parent: note, paging: page}
  parts:
    <<: &three {collection: notes, size: 3}
    path: /parts
    paging: page
    headers: {Link: ['<{{prev_url?}}>; rel="previous"', '<{{next_url?}}>; rel="next"']}
    body:
      rows: "{{items}}"
      paging: {$if: "{{has_next}}", next: "{{next}}"}
      back: {$if: "{{has_prev}}", $else: null, href: "{{prev_url:relative}}"}
      links: [{$if: "{{has_next}}", href: "{{next_url}}"}]
  search:
    <<: *three
    path: /search
    methods: POST
    paging: keyset
    position: search_after
    key: [at, id]
    each: {index: notes, sort: "{{position}}"}
    body: {hits: "{{items}}"}
  scan:
    <<: *three
    path: /scan
    methods: POST
    paging: keyset
    position: start
    key: [at, id]
    key_as: object
    body: {rows: "{{items}}", last: "{{next?}}"}
  since:
    <<: *three
    path: /since
    paging: keyset
    position: since_id
    key: id
    body: {rows: "{{items}}", next: "{{next}}"}
  ranges:
    <<: *three
    path: /ranges
    paging: offset
    position: header:Range
    filters: {"header:X-Done": done}
    headers: {Content-Range: "{{range}}/{{total}}"}
  login: {path: /login, methods: POST, body: {token: "{{token}}"}}
  private:
    <<: *three
    path: /private
    paging: page
    auth: token
    max_depth: 3
    errors: {auth: {body: {denied: "{{code}}"}}}
