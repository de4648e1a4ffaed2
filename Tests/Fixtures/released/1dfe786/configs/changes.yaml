version: 1
collections:
  notes: {count: 4, item: {id: "{{n}}", text: "Note {{n}}", done: false}}
  tasks: {count: 6, item: {id: "{{n}}", due: "{{time 2025-01-01T00:00:00Z 1d}}"}}
  orders:
    count: 3
    updated: changed_at
    version: revision
    deleted: gone
    commit_lag: 2s
    item: {id: "ord_{{n}}", revision: 1, changed_at: "{{time 2025-03-01T00:00:00Z 1h}}"}
  stock: {count: 3, version: revision, deleted: gone, item: {id: "{{n}}", revision: 1}}
endpoints:
  notes:
    path: /notes
    item_path: "/notes/{id}"
    paging: keyset
    deleted_anchor: refuse
    writes: [create, update, delete]
    create_at: tail
  finish:
    path: "/notes/{id}/finish"
    methods: POST
    change: {collection: notes, update: {id: "{{param id}}", set: {done: true}}}
    body: {ok: true}
  reorder:
    path: "/notes/{id}/row"
    methods: PUT
    change: {collection: notes, move: {id: "{{param id}}", to: "{{param row:int}}"}}
  tasks: {path: /tasks, paging: page, size: 2, sort: {fields: [due]}}
  orders: {path: /orders, paging: page, filters: {since: {field: changed_at, op: ">="}}}
  stock: {path: /stock, paging: page}
  login: {path: /login, methods: POST, body: {access_token: "{{token}}"}}
  private:
    path: /private
    collection: tasks
    paging: page
    size: 2
    auth: token
    errors: {auth: {status: 403, body: {problem: "{{code}}"}}}
rules:
  - {when: {endpoint: tasks, nth_page: 2}, times: 1, insert: {count: 0.5 pages, at: head, fit: true}}
  - {when: {endpoint: stock}, times: 1, touch: {ids: [1]}, delete: {ids: [2]}}
  - {when: {endpoint: private, page: 2}, times: 1, expire_tokens: true}
  - {when: {endpoint: notes, params: {fail: "yes"}}, fail: {status: 418, headers: {X-Why: tea}, body: {why: tea}}}
