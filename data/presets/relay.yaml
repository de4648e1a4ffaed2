# Differences from the real server:
# - The query is not parsed, and there is no introspection. first, after, last and before are read from the variables,
#   and the reply is always a connection named items with every field. For other names, override position, before, size
#   and body.
# - hasPreviousPage without last, and hasNextPage without first, tell the truth about the window. graphql-relay gives
#   false, and the specification allows either.
# - It sends 20 edges when there is no size, and refuses more than 100 or a junk cursor. graphql-relay sends all, has no
#   maximum, and ignores the cursor.
version: 1

collections:
  relay:
    count: 95
    item: {id: "item_{{n}}", name: "Item {{n}}", createdAt: "{{time 2024-01-01T00:00:00Z 1h}}"}

endpoints:
  relay:
    description: A GraphQL Relay connection; reads first, after, last and before from the variables, not the query
    path: /graphql
    methods: [POST]
    paging: cursor
    position: variables.after
    before: variables.before
    between: true
    size: {param: variables.first, backward_param: variables.last, default: 20, min: 0, max: 100, over: error}
    body:
      data:
        items:
          edges: "{{edges}}"
          pageInfo:
            hasNextPage: "{{has_next}}"
            hasPreviousPage: "{{has_prev}}"
            startCursor: "{{start_cursor}}"
            endCursor: "{{end_cursor}}"
          totalCount: "{{total}}"
    errors:
      # A resolver's error travels in a 200.
      invalid: {status: 200, body: {data: null, errors: [{message: "{{message}}", path: [items]}]}}
      rate_limit: {body: {errors: [{message: "{{message}}"}]}}
      server: {body: {data: null, errors: [{message: "{{message}}"}]}}
    skip: [overlap, relative-links, move-to-tail]
