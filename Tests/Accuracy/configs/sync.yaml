# Lists whose rows say when they changed. Only orders and events can commit late.
collections:
  orders:
    count: 45
    updated: updated_at
    version: version
    commit_lag: 2s
    item:
      id: "ord_{{n}}"
      version: 1
      created_at: "{{time 2025-01-01T00:00:00Z 1h}}"
      updated_at: "{{time 2025-03-01T00:00:00Z 1h 2}}"
  # One row of each day is in its last second.
  tickets:
    count: 45
    updated: updated_at
    version: version
    item: {id: "{{n}}", version: 1, updated_at: "{{time_as 2025-03-01T00:59:59.500Z 1h}}"}
  notes:
    count: 45
    updated: updated_at
    version: version
    item: {id: "{{uuid}}", version: 1, updated_at: "{{time_as 2025-03-01T00:00:00+02:00 1h 3}}"}
  events:
    count: 45
    updated: at
    version: rev
    commit_lag: 2s
    item: {id: "{{n}}", rev: 7, at: "{{epoch 2025-03-01T00:00:00Z 1m 3}}"}
  contacts:
    count: 45
    updated: modified
    version: etag
    deleted: archived
    item: {id: "{{n}}", etag: "{{word}}", archived: false, modified: "{{time_as 1740787200000 250ms}}"}
  files:
    count: 45
    updated: updated_at
    item: {id: "{{n}}", name: "{{word}}", updated_at: "{{time_as 2025-03-01T00:00:00.000Z 1h}}"}
  invoices:
    count: 3
    updated: updated_at
    item: {id: "{{n}}", updated_at: "{{time 2025-04-01T00:00:00Z 1h}}"}
  remarks: &children
    parent: invoices
    count: 4
    updated: updated_at
    version: version
    item: {id: "{{n}}", version: 1, updated_at: "{{time 2025-03-01T00:00:00Z 1h}}"}
  charges: {<<: *children, touches_parent: true}
endpoints:
  tickets: &tickets
    path: /tickets
    paging: cursor
    size: 10
    filters: &stamps
      since: {field: updated_at, op: ">="}
      after: {field: updated_at, op: ">"}
      until: {field: updated_at, op: "<"}
      through: {field: updated_at, op: "<="}
      id_gt: {field: id, op: ">"}
    sort: {fields: [updated_at, id], default: updated_at}
    body: {data: "{{items}}", next: "{{next}}"}
  notes: {<<: *tickets, path: /notes}
  files: {<<: *tickets, path: /files}
  orders:
    <<: *tickets
    path: /orders
    filters: {<<: *stamps, created_since: {field: created_at, op: ">="}}
  numbered:
    <<: *tickets
    path: /numbered
    collection: tickets
    paging: offset
    body: {data: "{{items}}"}
  paged:
    <<: *tickets
    path: /paged
    collection: tickets
    paging: page
    body: {data: "{{items}}", more: "{{has_next}}"}
  invoices: {<<: *tickets, path: /invoices}
  remarks: {<<: *tickets, path: "/invoices/{invoice}/remarks", parent: invoice}
  charges: {<<: *tickets, path: "/invoices/{invoice}/charges", parent: invoice}
  events:
    path: /events
    methods: [POST]
    paging: keyset
    key: [at, id]
    position: search_after
    size: 10
    body: {hits: "{{items}}"}
  contacts:
    path: /contacts
    paging: cursor
    size: 10
    filters: {since: {field: modified, op: ">="}}
    sort: {fields: [modified], default: modified}
    body: {data: "{{items}}", next: "{{next}}"}
