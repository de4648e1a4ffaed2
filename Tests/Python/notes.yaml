collections:
  notes: {count: 25}
endpoints:
  notes:
    path: /notes
    item_path: "/notes/{id}"
    paging: cursor
    size: 5
    vary_by: q
    writes: [delete]
    body: {data: "{{items}}", next: "{{next_url}}"}
