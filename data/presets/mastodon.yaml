# Differences from the real server:
# - A junk id is refused, and since_id applies beside min_id. Mastodon reads the id as 0, and ignores since_id there.
# - X-RateLimit-Reset comes only with a rate limit, in Unix seconds. Mastodon always sends it, as an ISO 8601 time.
version: 1

collections:
  mastodon:
    count: 95
    item:
      # Far above 2^53, so a client that makes a double of an id asks for the wrong page.
      id: "11{{n 16}}"
      created_at: "{{time_as 2024-01-01T00:00:00.000Z 10m}}"
      visibility: "{{pick public unlisted private}}"
      content: "<p>{{sentence}}</p>"
      favourites_count: "{{int 0 200}}"
      account: {id: "{{int 1 500:string}}", display_name: "{{name}}", avatar: "{{image 128 128}}"}

endpoints:
  mastodon:
    description: A Mastodon timeline, newest first; max_id, since_id and min_id, until a page is empty
    path: /api/v1/timelines/home
    paging: keyset
    key: -id
    position: max_id
    before: min_id
    between: true
    filters:
      since_id: {field: id, op: ">"}
    size: {param: limit, default: 20, max: 40}
    invalid: default
    headers:
      # Every page with a status on it has both links, even at an end, and neither keeps since_id.
      Link:
        - '<{{origin}}{{path}}?limit={{size}}&max_id={{end_cursor?}}>; rel="next"'
        - '<{{origin}}{{path}}?limit={{size}}&min_id={{start_cursor?}}>; rel="prev"'
    body: "{{items}}"
    errors:
      invalid: &error {body: {error: "{{message}}"}}
      rate_limit:
        headers: {X-RateLimit-Limit: "300", X-RateLimit-Remaining: "0", X-RateLimit-Reset: "{{reset_epoch}}"}
        body: {error: Too many requests}
      server: *error
    # The order is that of the ids, and a 429 has no Retry-After.
    skip: [overlap, relative-links, move-to-head, unordered-ids, rate-limit]
