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
