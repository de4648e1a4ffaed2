version: 1

collections:
  postgrest:
    count: 95
    item: {id: "{{n}}", name: "{{name}}", email: "{{email}}", created_at: "{{time_as 2024-01-01T00:00:00+00:00 1h}}"}

endpoints:
  postgrest:
    description: A PostgREST table; a Range header or offset and limit, answered with Content-Range
    path: /items
    paging: offset
    position: [offset, "header:Range"]
    # As with db-max-rows = 1000.
    size: {param: limit, default: 1000, min: 0, max: 1000, invalid: lenient}
    invalid: default
    headers: {Range-Unit: items, Content-Range: "{{range}}/{{total}}"}
    body: "{{items}}"
    errors:
      invalid:
        status: 416
        body: {code: PGRST103, details: "{{message}}", hint: null, message: Requested range not satisfiable}
      server:
        body: {code: PGRST000, details: null, hint: null, message: "{{message}}"}
    skip: [short-page, empty-page, trailing-page]
