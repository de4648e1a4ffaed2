# Lists in which no two generated items share a time. Only one promises that none ever will.
collections:
  visits: &hourly {count: 45, item: {id: "{{n}}", at: "{{epoch 2025-01-01T00:00:00Z 1h}}"}}
  ticks: {<<: *hourly, unique: [at]}
endpoints:
  visits: &visits
    path: /visits
    paging: offset
    size: 10
    filters: {since: {field: at, op: ">="}, after: {field: at, op: ">"}}
    body: {data: "{{items}}"}
  ticks: {<<: *visits, path: /ticks}
  keyed:
    path: /keyed
    collection: visits
    paging: keyset
    key: [at, id]
    size: 10
    body: {data: "{{items}}"}
