# Differences from the real server:
# - query and sort are not read, and every hit has sort values. Your own items need _source.timestamp and
#   _source.sequence.
# - scroll, and any from but 0, are refused.
# - A search_after with only the first value is accepted.
# - A point in time shows the live list, not a snapshot, so check a client of one with --skip move-to-tail.
# - hits.total is exact. The real one stops at 10,000 by default.
version: 1

collections:
  elasticsearch:
    count: 95
    id: _id
    item:
      _index: events
      _id: "event-{{n}}"
      _score: null
      _source:
        # Three documents share each time, so a client that leaves out the tiebreaker loses some.
        timestamp: "{{time_as 1735689600000 1m 3}}"
        sequence: "{{n}}"
        level: "{{pick info warning error}}"
        message: "{{sentence}}"

endpoints:
  elasticsearch:
    description: An Elasticsearch search; search_after takes the last hit's sort values, until there are no hits
    # A search through a point in time names no index.
    path: ["/{index}/_search", /_search]
    example: {index: events}
    methods: [POST, GET]
    paging: keyset
    position: search_after
    key: [_source.timestamp, _source.sequence]
    size: {param: size, default: 10, min: 0, max: 10000, over: error}
    # The other ways to page. Passing over them would serve the first page again and again.
    unsupported: [{param: from, unless: 0}, scroll]
    each: {sort: "{{position}}"}
    # The official clients refuse a server without this header.
    headers: &product {X-Elastic-Product: Elasticsearch}
    body:
      pit_id: "{{param pit.id?}}"
      took: 1
      timed_out: false
      _shards: {total: 1, successful: 1, skipped: 0, failed: 0}
      hits:
        total: {value: "{{total}}", relation: eq}
        max_score: null
        hits: "{{items}}"
    errors:
      invalid:
        headers: *product
        body:
          error:
            root_cause: [{type: illegal_argument_exception, reason: "{{message}}"}]
            type: illegal_argument_exception
            reason: "{{message}}"
          status: "{{status}}"
      rate_limit:
        headers: *product
        body:
          error:
            root_cause: [{type: es_rejected_execution_exception, reason: "{{message}}"}]
            type: es_rejected_execution_exception
            reason: "{{message}}"
          status: "{{status}}"
      server:
        headers: *product
        body:
          error:
            root_cause: [{type: exception, reason: "{{message}}"}]
            type: exception
            reason: "{{message}}"
          status: "{{status}}"
    # A rejected search has no Retry-After, and a key that ends in a tiebreaker has no ties.
    skip: [overlap, rate-limit, ties]
  elasticsearch-open:
    description: Opens a point in time, which here is a name and no snapshot
    path: "/{index}/_pit"
    example: {index: events}
    methods: [POST]
    headers: *product
    body:
      id: "pit-{{param index}}"
      _shards: {total: 1, successful: 1, skipped: 0, failed: 0}
  elasticsearch-close:
    description: Closes a point in time
    path: /_pit
    methods: [DELETE]
    headers: *product
    body: {succeeded: true, num_freed: 1}
