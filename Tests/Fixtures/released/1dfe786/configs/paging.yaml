version: 1
seed: 7
collections:
  rows: {count: 9, item: {id: "{{n_from 101}}", state: "{{pick open closed}}", at: "{{epoch 2025-01-01T00:00:00Z 1s 3}}"}}
  mail:
    count: 4
    item:
      id: "{{n}}"
      sent: "{{time_as 'Mon, 01 Jan 2024 09:00:00 +0000' 1d}}"
      read_ms: "{{nullable 0.5 time_as 1704099600000 250ms}}"
  people: {file: people.csv, types: {zip: string}}
  wide: {file: wide.tsv}
  lines: {parent: rows, count: 1..3, item: {id: "ln_{{n}}", of: "{{parent}}"}}
endpoints:
  mail: {path: /mail, paging: offset, etag: true, skip: [overlap, kill-resume], also: [big-ids]}
  people: {path: /people, paging: page}
  wide: {path: /wide, paging: page}
  lines: {path: "/rows/{of}/lines", item_path: "/rows/{of}/lines/{id}", parent: of, paging: page}
  numbered:
    path: /numbered
    collection: rows
    paging: page
    size: {param: size, default: 4, min: 0, invalid: default}
    last_page: last
    unsupported: [offset]
    links: {omit_first: true, prev_past_end: before}
    headers:
      Link: ['<{{prev_url?}}>; rel="previous"', '<{{next_url?}}>; rel="next"']
    body:
      rows: "{{items}}"
      paging: {$if: "{{has_next}}", next: "{{next}}"}
      back: {$if: "{{has_prev}}", $else: null, href: "{{prev_url:relative}}"}
      here: "{{origin}}{{path}}"
  ranges:
    path: /ranges
    collection: rows
    paging: offset
    position: header:Range
    status: 206
    headers: {Content-Range: "{{range}}/{{total}}"}
  loud:
    path: /loud
    collection: rows
    paging: page
    size: 2
    max_depth: 4
    errors: {depth: {status: 422, headers: {X-Error: "{{code}}"}, body: {problem: too deep}}}
  quiet:
    path: /quiet
    collection: rows
    paging: offset
    base: 1
    size: 2
    max_depth: {rows: 4, over: end}
    body: {rows: "{{items}}", next: "{{next}}", total: "{{total}}"}
  keyed:
    path: /keyed
    collection: rows
    paging: keyset
    position: [after, header:X-After]
    key: [-at, id]
    key_as: object
    size: 2
    each: {sort: "{{position}}"}
    body: {rows: "{{items}}", next: "{{next}}"}
  between:
    path: /between
    collection: rows
    paging: keyset
    before: before
    between: true
    first_page: "*"
    size: 3
  carried:
    path: /carried
    collection: rows
    paging: cursor
    size: 2
    filters: {state: state}
    sort: {fields: {time: at, state: state}, default: "state,-time"}
    cursor_params: carried
    body: {rows: "{{items}}", next: "{{next}}"}
  forbidden:
    path: /forbidden
    collection: rows
    paging: cursor
    size: 2
    filters: {state: state}
    cursor_params: forbidden
    body: {rows: "{{items}}", next: "{{next}}"}
  echo:
    path: /echo
    methods: POST
    body: {tenant: "{{param header:X-Tenant}}", first: "{{param groups.0.value}}"}
  search: {preset: elasticsearch}
  groups: {preset: gitlab, path: /groups, collection: rows, size: {max: 2}, headers: {X-Total: null}}
