version: 1

collections:
  slack:
    count: 95
    item:
      id: "C{{n 10}}"
      name: "{{word}}-{{n}}"
      is_channel: true
      is_archived: "{{bool 0.1}}"
      num_members: "{{int 1 400}}"
      created: "{{epoch 2024-01-01T00:00:00Z 1h}}"

endpoints:
  slack:
    description: Slack channels; a cursor, until next_cursor is the empty string
    path: /api/conversations.list
    methods: [GET, POST]
    paging: cursor
    position: cursor
    size: {param: limit, default: 100, max: 999}
    invalid: default
    # Slack names the charset, and its older SDKs cannot decode a reply that does not.
    headers: {Content-Type: "application/json; charset=utf-8"}
    body:
      ok: true
      channels: "{{items}}"
      response_metadata: {next_cursor: "{{next:string}}"}
    errors:
      # Slack refuses with 200, so a client has to read ok.
      invalid: {status: 200, body: {ok: false, error: invalid_arguments}}
      cursor: {status: 200, body: {ok: false, error: invalid_cursor}}
      rate_limit: {body: {ok: false, error: ratelimited}}
      server: {body: {ok: false, error: internal_error}}
    skip: [overlap, relative-links, move-to-tail]
