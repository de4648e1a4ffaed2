# APIs that report failures inside a 200, or have a quota.
collections:
  issues: {count: 45, item: {id: "{{n}}", title: "{{word}}"}}
endpoints:
  graphql:
    path: /graphql
    methods: [POST]
    collection: issues
    paging: cursor
    position: variables.after
    size: 10
    body:
      data:
        issues: {nodes: "{{items}}", pageInfo: {hasNextPage: "{{has_next}}", endCursor: "{{end_cursor}}"}}
    errors:
      server: {status: 200, body: {data: null, errors: [{message: "{{message}}"}]}}
    skip: [expired-cursor]
  chat:
    path: /chat
    collection: issues
    paging: cursor
    size: 10
    body: {ok: true, data: "{{items}}", next: "{{next:string}}"}
    errors:
      server: {status: 200, body: {ok: false, error: "{{code}}"}}
  unmetered: &pages
    path: /unmetered
    collection: issues
    paging: page
    size: 10
    body: {data: "{{items}}", more: "{{has_next}}"}
  metered:
    <<: *pages
    path: /metered
    headers: {X-RateLimit-Limit: "5000", X-RateLimit-Remaining: "4999", X-RateLimit-Reset: "0"}
