# Differences from the real server:
# - Content-Range always has the total, with a 200. PostgREST gives * unless asked with Prefer: count=exact. A part of
#   the list is then a 206, and past the end is a 416.
# - Range is ignored beside offset. PostgREST sends the rows that both allow.
# - A Range that ends before it starts is ignored. PostgREST refuses it with a 416.
# - select, order and filters are ignored.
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
