# Differences from the real server:
# - Stamps have milliseconds. Notion rounds them to the minute.
# - A filter inside "and" or "or" is ignored.
version: 1

collections:
  notion:
    count: 95
    updated: last_edited_time
    item:
      object: page
      id: "{{uuid}}"
      created_time: "{{time 2024-06-01T00:00:00Z -1h}}"
      last_edited_time: "{{time_as 2024-06-02T00:00:00.000Z -1h 2}}"
      in_trash: false
      properties:
        Name:
          id: title
          type: title
          title: [{type: text, text: {content: "Page {{n}}"}, plain_text: "Page {{n}}"}]

endpoints:
  notion:
    description: A Notion data source query; start_cursor in a JSON body, until has_more is false
    path: "/v1/data_sources/{source}/query"
    example: {source: tasks}
    methods: [POST]
    paging: cursor
    position: start_cursor
    size: {param: page_size, default: 100, max: 100, over: error}
    filters:
      filter.last_edited_time.after: {field: last_edited_time, op: ">"}
      filter.last_edited_time.on_or_after: {field: last_edited_time, op: ">="}
      filter.last_edited_time.before: {field: last_edited_time, op: "<"}
      filter.last_edited_time.on_or_before: {field: last_edited_time, op: "<="}
    sort:
      param: sorts.0.timestamp
      fields: {created_time: created_time, last_edited_time: last_edited_time}
      order_param: sorts.0.direction
      invalid: default
    body:
      object: list
      results: "{{items}}"
      next_cursor: "{{next}}"
      has_more: "{{has_more}}"
      type: page_or_data_source
      page_or_data_source: {}
    errors:
      invalid:
        body: {object: error, status: "{{status}}", code: validation_error, message: "{{message}}"}
      rate_limit:
        body: {object: error, status: "{{status}}", code: rate_limited, message: "{{message}}"}
      server:
        body: {object: error, status: "{{status}}", code: internal_server_error, message: "{{message}}"}
    skip: [overlap, relative-links, move-to-tail]
