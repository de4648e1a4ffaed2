# Uses every key of the config format, so that a test can hold the schema against the reader at each of them.
$schema: ../../data/config.schema.json
version: 1
seed: 7
latency: {median: 200ms, p99: 2s}

collections:
  orders:
    count: 50
    id: ref
    updated: changed_at
    version: revision
    deleted: gone
    commit_lag: 2s
    item:
      ref: "ord_{{n}}"
      status: "{{pick open paid}}"
      total: "{{int 1 99}}"
      changed_at: "{{time 2025-01-01T00:00:00Z 1h}}"
      revision: 1
  table: {file: table.csv, types: {zip: string}}
  saved: {file: saved.json, encoding: windows-1252, pointer: /data}
  literal: {items: [{id: 1}]}
  lines: {parent: literal, count: 0..5, item: {id: "{{n}}", of: "{{parent}}"}}

endpoints:
  orders:
    description: Orders by cursor
    path: [/orders, {path: /orders/search, required: status}]
    item_path: "/orders/{id}"
    item_body: {data: "{{item}}"}
    methods: [GET, POST]
    match_headers: {X-Version: 2}
    match_params: {action: list}
    required: shop
    required_headers: [Authorization]
    unsupported: [offset, {param: shard, unless: 0}]
    auth: token
    etag: true
    example: {shop: main}
    paging: cursor
    position: [after, cursor]
    before: before
    between: true
    cursor_params: carried
    max_depth: {rows: 1000, over: end}
    size: {param: first, backward_param: last, default: 10, min: 0, max: 50, over: error, invalid: default}
    filters: {status: status, since: {field: changed_at, op: ">=", like: 1704067200}, least: {field: total, op: ">="}, q: [{prefix: "total <", field: total, op: "<"}]}
    sort: {param: sort, fields: [total], order_param: order, default: -total, default_order: asc, invalid: default}
    vary_by: shop
    skip: [overlap, kill-resume]
    also: [awkward-ids]
    status: 206
    headers: {Link: "{{link?}}", X-Pages: ["{{prev?}}", "{{next?}}"]}
    body: {data: "{{items}}", next: "{{next}}"}
    errors:
      invalid: {status: 422, headers: {X-Error: "{{code}}"}, body: {error: "{{message}}"}}
      cursor: {status: 410}
      depth: {status: 422}
      auth: {status: 403}
      past_end: {status: 404}
      rate_limit: {status: 403}
      server: {body: {error: down}}
  numbered:
    path: /numbered
    collection: literal
    paging: page
    base: 0
    start: 2
    focus: focus
    size: 5
    past_end: last-page
    invalid: default
    last_page: last
    links: {omit_first: true, prev_past_end: before}
    max_depth: 100
  keyed:
    path: /keyed
    collection: orders
    paging: keyset
    position: [after, header:X-After]
    key: [-total, ref]
    key_as: object
    each: {sort: "{{position}}"}
  lines:
    path: "/literal/{of}/lines"
    item_path: "/literal/{of}/lines/{id}"
    parent: of
    paging: keyset
    deleted_anchor: refuse
    writes: [create, update, delete]
    create_at: tail
  viewer: {path: /graphql, operation: [Viewer, me], body: {data: {me: null}}}
  login: {path: /login, methods: POST, body: {token: "{{token}}"}}
  pay:
    path: "/orders/{id}/pay"
    methods: POST
    change: {collection: orders, update: {id: "{{param id}}", set: {status: paid}}}
  reorder:
    path: "/orders/{id}/row"
    methods: PUT
    change: {collection: orders, move: {id: "{{param id}}", to: "{{param row:int}}"}}
  overridden:
    preset: gitlab
    size: {max: null}
    headers: {X-Total: null}
    errors: {invalid: null}
    skip: null

rules:
  - when: {endpoint: orders, page: [1, last], nth_page: [1, 3], params: {shop: main}, request: 2, every: 2, chance: 0.5}
    times: 1
    insert: {count: page, at: ahead, items: [{status: open}]}
    delete: {count: 2, at: anchor}
    move: {from: tail, to: 3}
    update: {at: random, set: {status: paid}}
  - {delete: {ids: [ord_1]}, move: {id: ord_2, to: head}, update: {id: ord_3, set: {total: 0}}}
  - when: {nth_page: 2}
    insert: {count: 2.5 pages, fit: true}
    delete: {ids: [ord_4], fit: true}
    move: {from: head, to: tail, fit: true}
    update: {at: head, set: any, fit: false}
  - {when: {endpoint: orders}, touch: {count: 2, at: ahead, fit: true, after: 1s}}
  - {when: {endpoint: orders}, touch: {ids: [ord_5]}}
  - {delay: 100ms..400ms, drip: 1.5s, hold: race}
  - fail: {status: 429, retry_after: 2, retry_after_format: date, headers: {X-Why: quota}, body: {error: slow down}}
  - {when: {page: 3}, expire_tokens: true}
  - {rate_limit: {requests: 5, per: 1s}, fault: reset, quirk: [short-page]}
