# Each list loses items at the moment that its client needs one of the verdict's excuses.
collections:
  peeked: &rows {count: 45, item: {id: "{{n}}", text: "{{word}}"}}
  detailed: *rows
  shrinking: *rows
endpoints:
  peeked: &endpoint
    path: /peeked
    paging: page
    size: 10
    body: {data: "{{items}}", more: "{{has_next}}"}
  detailed: {<<: *endpoint, path: /detailed, item_path: "/detailed/{id}"}
  shrinking: {<<: *endpoint, path: /shrinking}
rules:
  - {when: {endpoint: peeked, page: 1}, times: 1, delete: 2}
  - {when: {endpoint: detailed, page: last}, times: 1, delete: 1}
  - {when: {endpoint: shrinking, page: 5}, times: 1, delete: 22}
